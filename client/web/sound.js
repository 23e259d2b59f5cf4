/** @import {Play} from './model/boards.js' */
/** @import {Model} from './model/model.js' */
/** @import {Frame} from './net/protocol.js' */
/** @import {Preferences} from './preferences.js' */

/**
 * Notes are semitones above middle C, played one after another.
 * @satisfies {Record<string, {wave: OscillatorType, notes: number[], seconds: number, volume:
 *   number}>}
 */
const SOUNDS = {
  move: { wave: 'triangle', notes: [12], seconds: 0.025, volume: 0.04 },
  turn: { wave: 'triangle', notes: [19], seconds: 0.04, volume: 0.05 },
  hold: { wave: 'sine', notes: [7, 14], seconds: 0.04, volume: 0.08 },
  lock: { wave: 'triangle', notes: [-14], seconds: 0.09, volume: 0.25 },
  clear: { wave: 'triangle', notes: [12, 19], seconds: 0.07, volume: 0.16 },
  bigClear: { wave: 'square', notes: [12, 16, 19, 24], seconds: 0.06, volume: 0.06 },
  garbage: { wave: 'sawtooth', notes: [-17, -22], seconds: 0.08, volume: 0.1 },
  knockout: { wave: 'square', notes: [19, 24], seconds: 0.09, volume: 0.06 },
  out: { wave: 'sawtooth', notes: [0, -4, -7, -12], seconds: 0.13, volume: 0.08 },
  count: { wave: 'sine', notes: [9], seconds: 0.15, volume: 0.2 },
  go: { wave: 'sine', notes: [21], seconds: 0.35, volume: 0.2 },
  call: { wave: 'sine', notes: [16, 12, 19], seconds: 0.18, volume: 0.2 },
  win: { wave: 'triangle', notes: [12, 16, 19, 24, 19, 24], seconds: 0.12, volume: 0.18 },
};
const MIDDLE_C_HZ = 261.63;

/** Sounds made from oscillators. A browser allows none until the first key or touch. */
export class Sound {
  /** @type {AudioContext | undefined} */
  #audio;
  #preferences;

  /** @param {Preferences} preferences */
  constructor(preferences) {
    this.#preferences = preferences;
    const wake = () => {
      if (preferences.muted) return;
      this.#audio ??= new AudioContext();
      if (this.#audio.state !== 'running') void this.#audio.resume();
    };
    addEventListener('keydown', wake);
    addEventListener('pointerup', wake);
  }

  /** @param {keyof SOUNDS} name @param {number} [raise] semitones */
  play(name, raise = 0) {
    const audio = this.#audio;
    if (this.#preferences.muted || audio?.state !== 'running') return;
    const { wave, notes, seconds, volume } = SOUNDS[name];
    notes.forEach((note, at) => {
      const start = audio.currentTime + at * seconds;
      const frequency = MIDDLE_C_HZ * 2 ** ((note + raise) / 12);
      const tone = new OscillatorNode(audio, { type: wave, frequency });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime(volume, start);
      fade.gain.exponentialRampToValueAtTime(0.001, start + 2 * seconds);
      tone.connect(fade).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 2 * seconds);
    });
  }

  /** @param {Partial<Play>} before @param {Partial<Play>} after our board, or what changed of it */
  playChange(before, { pieces = 0, hold_used, piece }) {
    if (pieces > (before.pieces ?? 0)) this.play('lock');
    else if (hold_used && !before.hold_used) this.play('hold');
    else if (piece && piece.shape !== before.piece?.shape) this.play('turn');
    else if (piece && piece.x !== before.piece?.x) this.play('move');
  }

  /**
   * Plays what a frame does to one board, before the model takes it.
   * @param {Model} model
   * @param {Frame} frame
   * @param {number} id
   */
  playFrame(model, frame, id) {
    const before = model.boards.get(id);
    const diff = frame.boards.find((board) => board.id === id && id === model.self && !board.full);
    if (before && diff) {
      const { pieces, hold_used, piece } = diff;
      this.playChange(before, before.told ? { pieces } : { pieces, hold_used, piece });
    }
    for (const event of frame.events ?? []) {
      if (event.event === 'out' && event.by === id) this.play('knockout');
      if (event.event === 'attack' || event.event === 'wipe' || event.id !== id) continue;
      if (event.event !== 'clear') this.play(event.event);
      else
        this.play(
          event.lines >= 4 || event.spin !== 'none' ? 'bigClear' : 'clear',
          Math.min(event.combo, 12),
        );
    }
  }
}
