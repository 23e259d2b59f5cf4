// Shows a round from its recorded frames, with the page's own model and stage.

import { Stage } from '../draw/stage.js';
import { t } from '../language.js';
import { Lineup } from '../model/lineup.js';
import { Model } from '../model/model.js';
import { clock } from '../model/words.js';
import { unpackBoards } from '../net/packing.js';
import { TICKS_PER_SECOND } from '../net/protocol.js';
import { loadPreferences } from '../preferences.js';
import { byId, find, isOpen, openDialog, setText } from '../screens/dom.js';
/** @import {About, Frame, Settings} from '../net/protocol.js' */

const STEP_MS_MAX = 100; // so that a hidden tab misses nothing

/** @param {About} about @returns {(title: string, settings: Settings, frames: Frame[]) => void} */
export function player(about) {
  const model = new Model(about);
  const viewer = {
    steered: model,
    lineup: new Lineup(),
    preferences: loadPreferences(),
    isProjector: false,
    session: { send() {} },
  };
  const stage = new Stage(
    viewer,
    find('boards', HTMLCanvasElement),
    find('effects', HTMLCanvasElement),
  );
  const slider = find('seek', HTMLInputElement);
  /** @type {Frame[]} */
  let frames = [];
  let [taken, tick, paintedAt, request] = [0, 0, 0, 0];
  let isPlaying = false;

  /** The first frame has whole boards, so going back starts from there. @param {number} goal */
  const advance = (goal, withEffects = false) => {
    if (goal < tick) taken = 0;
    for (tick = goal; frames[taken]?.tick <= tick; taken++) {
      model.take(frames[taken], performance.now());
      if (withEffects) stage.show(frames[taken]);
    }
    model.tick = Math.floor(tick);
  };

  const paint = (/** @type {number} */ now) => {
    if (!isOpen('player')) return;
    const passed = Math.min(Math.max(now - paintedAt, 0), STEP_MS_MAX);
    if (isPlaying) advance(tick + (passed * TICKS_PER_SECOND) / 1000, true);
    isPlaying &&= taken < frames.length;
    paintedAt = now;
    slider.valueAsNumber = tick;
    const start = taken < frames.length ? t('Resume') : t('Replay');
    setText('pause', isPlaying ? t('Pause') : start);
    setText('clock', clock(tick));
    stage.draw(now);
    request = requestAnimationFrame(paint);
  };

  slider.oninput = () => advance(slider.valueAsNumber);
  byId('pause').onclick = () => {
    if (taken === frames.length) advance(0);
    isPlaying = !isPlaying;
  };

  return (title, settings, recorded) => {
    frames = recorded.map((frame) => /** @type {Frame} */ (unpackBoards(frame)));
    const room = {
      name: '',
      state: 'playing',
      paused: true,
      owner: null,
      spectators: 0,
      players: [],
    };
    model.leaveRoom();
    model.take({ type: 'room', ...room, settings }, performance.now());
    [taken, tick, isPlaying] = [0, 0, true];
    advance(0);
    slider.max = String(frames.at(-1)?.tick);
    setText('player-title', title);
    openDialog('player');
    cancelAnimationFrame(request);
    request = requestAnimationFrame(paint);
  };
}
