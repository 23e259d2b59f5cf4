import { neighbour } from '../model/lineup.js';
import { hasOpenDialog } from '../screens/dom.js';
import { ACTIONS, controlOf } from './bindings.js';
import { Handling } from './handling.js';
/** @import {App} from '../app.js' */

/** Where keys, gamepad buttons and fingers meet, and become requests. */
export class Controls {
  /**
   * While set, takes the next key or button in place of its control.
   * @type {((code: string) => void) | undefined}
   */
  capture;
  /**
   * While set, takes the actions in place of the server, even in a dialog.
   * @type {((action: string) => void) | undefined}
   */
  trial;
  /** Told of each action that is sent. @type {((action: string) => void) | undefined} */
  onAction;
  /** Told of a drop that came too late to send. @type {(() => void) | undefined} */
  onWithheld;
  /**
   * What each control does that is not an action. Screens add their own.
   * @type {Record<string, (() => void) | undefined>}
   */
  commands = {
    target_random: () => this.target('random'),
    target_attackers: () => this.target('attackers'),
    target_leader: () => this.target('leader'),
    target_weakest: () => this.target('weakest'),
    next_opponent: () => this.#step(1),
    previous_opponent: () => this.#step(-1),
    follow: () => (this.#app.lineup.picked = 0),
  };
  #app;
  #handling;
  #timer = 0;
  #seq = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#handling = new Handling(app.preferences, (action, repeat) =>
      this.trial ? this.trial(action) : this.act(action, repeat),
    );
    this.#handling.onWithheld = () => this.onWithheld?.();
    // The releases would go to another window.
    addEventListener('blur', () => this.releaseAll());
    document.addEventListener('visibilitychange', () => this.releaseAll());
  }

  /**
   * A key or a gamepad button.
   * @param {string} code
   * @returns {boolean} whether it is bound
   */
  pressCode(code) {
    const control = controlOf(this.#app.preferences, code);
    const tried = this.trial && control && control in ACTIONS;
    if (this.capture) this.capture(code);
    else if (tried) this.press(code, control);
    else if (control && !hasOpenDialog()) this.press(code, control);
    else return false;
    return true;
  }

  /** @param {string} code @param {string} control */
  press(code, control) {
    if (!(control in ACTIONS)) this.commands[control]?.();
    else if (this.trial || this.#app.steered.isPlaying)
      this.#handling.press(code, control, performance.now());
    this.#schedule();
  }

  /** @param {string} code */
  release(code) {
    this.#handling.release(code, performance.now());
    this.#schedule();
  }

  /** A gesture's action. @param {string} action */
  tap(action) {
    this.#handling.tap(action, performance.now());
  }

  /** Call this when the model has taken a reply. */
  follow() {
    const { isPlaying, room, ownBoard } = this.#app.steered;
    const running = isPlaying && room?.state === 'playing' && !room.paused;
    this.#handling.follow(running, ownBoard?.pieces ?? 0, performance.now());
  }

  releaseAll() {
    this.#handling.releaseAll();
  }

  /** @param {string} action @param {boolean} [repeat] a held key made it */
  act(action, repeat) {
    const { steered: model, side, session } = this.#app;
    if (!model.isPlaying || model.room?.state !== 'playing' || model.room.paused) return;
    const marks = { ...(repeat && { repeat }), ...(side && { side: true }) };
    session.send({ type: 'input', seq: ++this.#seq, action, tick: model.tick, ...marks });
    const before = { ...model.ownBoard };
    model.predict(this.#seq, action);
    this.#app.sound.playChange(before, model.ownBoard ?? {});
    this.onAction?.(action);
  }

  /** @param {string} mode @param {number} [id] */
  target(mode, id) {
    const { model, session } = this.#app;
    if (model.isPlaying && model.mode.battle) session.send({ type: 'target', mode, id });
  }

  /** A player attacks that board, and a spectator enlarges it. @param {number} id */
  choose(id) {
    if (this.#app.steered.isPlaying) this.target('chosen', id);
    else this.#app.lineup.picked = id;
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    const { steered: model, lineup } = this.#app;
    const from = model.isPlaying ? model.ownBoard?.target : lineup.picked || lineup.order[0]?.id;
    const board = neighbour(model, from ?? 0, direction);
    if (board) this.choose(board.id);
  }

  #schedule() {
    clearTimeout(this.#timer);
    const wait = this.#handling.deadline - performance.now();
    if (wait === Infinity) return;
    this.#timer = setTimeout(() => {
      this.#handling.advance(performance.now());
      this.#schedule();
    }, Math.ceil(wait));
  }
}
