// The bar above a practice board, and copying any board as a fumen.

import { keyToShow } from '../input/bindings.js';
import { byId, fill, find, make, openDialog, setText, show } from './dom.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */

const MOVES = {
  left: 'left',
  right: 'right',
  cw: 'turn',
  ccw: 'turn back',
  flip: 'flip',
  down: 'down',
  floor: 'to floor',
  drop: 'drop',
  hold: 'hold',
};

/** The clipboard's newer interface is only for https:// pages. @param {boolean} [cropped] */
function copyShownFumen(cropped) {
  find('fumen-text', HTMLTextAreaElement).select();
  const outcome = document.execCommand('copy') ? 'Copied.' : 'Select the text and copy it.';
  setText('fumen-note', outcome + (cropped ? ' Rows above the 23rd are left out.' : ''));
}

/** @param {App} app @returns {Part} */
export function practiceBar(app) {
  const { model, session, controls, preferences, lineup } = app;
  const isPractising = () => !!model.mode.practice && model.isPlaying && !app.side;
  const isRunning = () => model.room?.state === 'playing' && !app.side;
  /** The dialog takes the keys, which must not cost a game against other people. */
  const mayCopy = () => isRunning() && (!model.isPlaying || model.isAlone || isPractising());

  Object.assign(controls.commands, {
    undo: () => isPractising() && isRunning() && session.send({ type: 'undo' }),
    hint: () => isPractising() && isRunning() && session.send({ type: 'hint' }),
    copy() {
      const id = model.isPlaying ? model.self : lineup.picked || lineup.order.at(0)?.id;
      if (mayCopy()) session.send({ type: 'get_fumen', id });
    },
  });
  byId('fumen-copy').onclick = () => copyShownFumen();

  const moveKeys = () =>
    Object.entries(MOVES)
      .map(([control, words]) => ({ key: keyToShow(preferences, control), control, words }))
      .filter(({ key, control }) => key && (control !== 'hold' || model.hasHold));

  const render = () => {
    show('menu-copy', mayCopy());
    show('practice', isPractising());
    if (!isPractising()) return;
    for (const button of byId('practice').querySelectorAll('button'))
      button.dataset.key = keyToShow(preferences, button.dataset.command ?? '');
    show('practice-restart', model.isAlone);
    show('practice-set-up', model.isAlone);
    fill('practice-keys', moveKeys(), () =>
      moveKeys().map(({ key, words }) => make('span', {}, make('kbd', {}, key), words)),
    );
  };

  return {
    render,
    tick: render, // a frame may bring our board, and frames cause no render
    take(reply) {
      if (reply.type === 'fumen') {
        controls.releaseAll();
        find('fumen-text', HTMLTextAreaElement).value = reply.data;
        openDialog('fumen');
        copyShownFumen(reply.cropped);
      } else if (reply.type === 'frame' && isPractising()) {
        if (reply.events?.some((event) => event.event === 'wipe' && event.id === model.self))
          notify('Topped out, so the board was cleared. Undo brings it back.');
      }
    },
  };
}
