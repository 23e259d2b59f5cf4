// Starting a game of one's own again. A long run is not thrown away without asking.

import { controlOf } from '../input/bindings.js';
import { t } from '../language.js';
import { clock } from '../model/words.js';
import { TICKS_PER_SECOND } from '../net/protocol.js';
import { byId, closeDialogs, openDialog, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

const LONG_RUN_TICKS = 60 * TICKS_PER_SECOND;

/** @param {App} app @returns {Part} */
export function restartDialog(app) {
  const { model, session, controls, preferences } = app;

  const restart = () => {
    closeDialogs();
    if (model.room?.state !== 'waiting') session.send({ type: 'abort', restart: true });
    session.send({ type: 'ready', ready: true, quick: true });
  };

  controls.commands.restartAnyway = restart;
  controls.commands.restart = () => {
    if (app.side?.room?.playback) return;
    if (app.side?.mode.practice) return session.send({ type: 'play_on' });
    if (app.side) return session.send({ type: 'warm_up', wanted: true });
    if (!model.isAlone) return;
    const ticks = model.ticksAt(performance.now());
    if (!model.isPlaying || model.guide || ticks < LONG_RUN_TICKS) return restart();
    controls.releaseAll();
    setText('restart-title', t('Restart, and lose {0} of play?', clock(ticks)));
    openDialog('restart');
  };

  byId('restart').addEventListener('keydown', (event) => {
    if (event.repeat || controlOf(preferences, event.code) !== 'restart') return;
    event.stopPropagation();
    restart();
  });

  return { render: () => show('menu-restart', model.isAlone && model.room?.state !== 'waiting') };
}
