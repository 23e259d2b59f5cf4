// The bar above a practice board, and copying any board as a fumen.

import { ACTIONS, keyToShow } from '../input/bindings.js';
import { listOf, t } from '../language.js';
import { byId, fill, find, keyHint, openDialog, setText, show } from './dom.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */
/** @import {Reply} from '../net/protocol.js' */

const MOVES = {
  left: t('left'),
  right: t('right'),
  cw: t('turn'),
  ccw: t('turn back'),
  flip: t('flip'),
  down: t('down'),
  floor: t('to floor'),
  drop: t('drop'),
  hold: t('hold'),
};

/** The clipboard's newer interface is only for https:// pages. @param {boolean} [cropped] */
function copyShownFumen(cropped) {
  find('fumen-text', HTMLTextAreaElement).select();
  const outcome = document.execCommand('copy') ? t('Copied.') : t('Select the text and copy it.');
  setText('fumen-note', outcome + (cropped ? ` ${t('Rows above the 23rd are left out.')}` : ''));
}

/** @param {App} app @returns {Part} */
export function practiceBar(app) {
  const { model, session, controls, preferences, lineup } = app;
  const isPractising = () => !!app.steered.mode.practice && app.steered.isPlaying;
  const isRunning = () => app.steered.room?.state === 'playing';
  /** The dialog takes the keys, which must not cost a game against other people. */
  const mayCopy = () => isRunning() && (!model.isPlaying || model.isAlone || isPractising());
  const ask = (/** @type {string} */ type, fields = {}) =>
    session.send({ type, ...fields, side: app.side && true });
  const mainBoard = () =>
    app.side || model.isPlaying ? app.steered.self : lineup.picked || lineup.order.at(0)?.id;

  Object.assign(controls.commands, {
    undo: () => isPractising() && isRunning() && ask('undo'),
    hint: () => isPractising() && isRunning() && ask('hint'),
    perfect_clear: () => isPractising() && isRunning() && ask('hint', { goal: 'perfect_clear' }),
    copy: () => mayCopy() && ask('get_fumen', { id: mainBoard() || undefined }),
  });
  byId('fumen-copy').onclick = () => copyShownFumen();

  const moveKeys = () =>
    Object.entries(MOVES)
      .map(([control, words]) => ({ key: keyToShow(preferences, control), control, words }))
      .filter(({ key, control }) => key && (control !== 'hold' || app.steered.hasHold));

  /** By its key, or on a touch screen by what it does. @param {string} action */
  const nameOfAction = (action) => {
    const key = keyToShow(preferences, action.replace('_wall', ''));
    if (!key) return ACTIONS[action]?.label ?? action;
    return action.endsWith('_wall') ? t('hold {0}', key) : key;
  };

  const render = () => {
    setText('hint-keys', listOf(app.steered.ownBoard?.hint?.keys?.map(nameOfAction) ?? []));
    show('menu-copy', mayCopy());
    show('practice', isPractising());
    if (!isPractising()) return;
    for (const button of byId('practice').querySelectorAll('button'))
      button.dataset.key = keyToShow(preferences, button.dataset.command ?? '');
    show('practice-restart', app.side ?? model.isAlone);
    for (const id of ['practice-clear', 'practice-undo']) show(id, !app.steered.guide?.puzzle);
    show('practice-set-up', !app.side && model.isAlone);
    fill('practice-keys', moveKeys(), () =>
      moveKeys().map(({ key, words }) => keyHint([key], words)),
    );
  };

  /** @param {Reply} reply */
  const take = (reply) => {
    if (reply.type === 'fumen') {
      controls.releaseAll();
      find('fumen-text', HTMLTextAreaElement).value = reply.data;
      openDialog('fumen');
      copyShownFumen(reply.cropped);
    } else if (reply.type === 'frame' && isPractising() && !app.steered.guide?.puzzle) {
      if (reply.events?.some((event) => event.event === 'wipe' && event.id === model.self))
        notify(t('Topped out, so the board was cleared. Undo brings it back.'));
    }
  };

  // A frame may bring our board, and frames cause no render.
  return { render, tick: render, take, takeSide: take };
}
