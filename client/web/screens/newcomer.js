// For a newcomer's first rounds: what to aim for, and the keys that they have yet to use.

import { firstKeysOf } from '../input/bindings.js';
import { t } from '../language.js';
import { say } from '../model/words.js';
import { load, save } from '../storage.js';
import { byId, fill, keyHint, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** Any of a row's actions shows that it is known. The key on show is that of the first. */
const BASICS = {
  left: ['left', 'left_wall'],
  right: ['right', 'right_wall'],
  turn: ['cw', 'ccw'],
  down: ['down', 'floor'],
  drop: ['drop'],
  hold: ['hold'],
};

/** @param {App} app @returns {Part} */
export function newcomerHints(app) {
  const { model, controls, preferences } = app;
  const noneUsed = Object.fromEntries(Object.keys(BASICS).map((word) => [word, false]));
  const used = load('localStorage', 'used-keys', noneUsed);
  // Settled once for each round, as the boards would jump if the strip went in mid-round.
  // Practice lists the keys itself.
  let round = { boards: model.boards, isNewcomer: false };

  const basics = () => Object.entries(BASICS).filter(([word]) => word !== 'hold' || model.hasHold);
  const unused = () => basics().filter(([word]) => !used[word]);

  /** @param {[string, string[]][]} rows */
  const hints = (rows) =>
    rows.map(([word, [control]]) => keyHint(firstKeysOf(preferences, [control]), t(word)));

  const render = () => {
    if (app.screen !== 'game') return;
    if (round.boards !== model.boards)
      round = { boards: model.boards, isNewcomer: unused().length > 0 && !model.mode.practice };
    const isTaught = round.isNewcomer && model.isPlaying;
    const keyboard = [preferences.keys, preferences.keyCaps, preferences.touch];
    show('primer', isTaught && model.room?.state === 'countdown');
    setText('primer-aim', model.room?.aim ? say(model.about, model.room.aim) : '');
    fill('primer-keys', [keyboard, basics()], () => (preferences.touch ? [] : hints(basics())));
    show('unused-keys', round.isNewcomer && model.me && !preferences.touch);
    byId('unused-keys').classList.toggle('idle', !isTaught);
    fill('unused-keys', [keyboard, unused()], () => hints(unused()));
  };

  controls.onAction = (action) => {
    const row = unused().find(([, actions]) => actions.includes(action));
    if (!row) return;
    used[row[0]] = true;
    save('localStorage', 'used-keys', used);
    render();
  };

  // A round's first frame brings our board, and frames cause no render.
  return { render, tick: render };
}
