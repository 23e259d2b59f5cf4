// A small field to feel the handling in. A mark moves as the actions come, as a cursor would: there
// is no piece and no rule.

import { ACTIONS } from '../input/bindings.js';
import { t } from '../language.js';
import { byId, setText } from './dom.js';
/** @import {Controls} from '../input/controls.js' */

const COLUMNS = 10; // these two are in menus.css too
const ROWS = 5;
const HOME = { x: 4, y: 0 };
const INVITATION = t('Click the field, then press your keys');

/** @type {Record<string, number[] | undefined>} */
const STEPS = {
  left: [-1, 0],
  right: [1, 0],
  down: [0, 1],
  left_wall: [-COLUMNS, 0],
  right_wall: [COLUMNS, 0],
  floor: [0, ROWS],
};

/** The field takes the actions while it has the focus. @param {Controls} controls */
export function offerTrial(controls) {
  let mark = HOME;
  const draw = (/** @type {string} */ note) => {
    byId('trial-mark').style.gridArea = `${mark.y + 1} / ${mark.x + 1}`;
    setText('trial-note', note);
  };
  const act = (/** @type {string} */ action) => {
    const [across, down] = STEPS[action] ?? [0, 0];
    const x = Math.max(0, Math.min(mark.x + across, COLUMNS - 1));
    mark = action === 'drop' ? HOME : { x, y: Math.min(mark.y + down, ROWS - 1) };
    draw(t('Last: {0}', ACTIONS[action].label));
  };
  byId('trial').addEventListener('focus', () => {
    controls.trial = act;
    draw(t('Move the mark. Drop puts it back.'));
  });
  const stop = () => {
    controls.releaseAll();
    controls.trial = undefined;
    draw(INVITATION);
  };
  byId('trial').addEventListener('blur', stop);
  byId('options').addEventListener('close', stop); // in case no blur comes with it
  draw(INVITATION);
}
