// Pausing a game of one's own: by its key, and for as long as any dialog is open.

import { byId, hasOpenDialog, onDialogChange, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function pausing({ model, session, controls }) {
  let pausedForDialog = false;
  const mayPause = () => model.isAlone && model.room?.state === 'playing';
  const pause = (/** @type {boolean} */ paused) =>
    mayPause() && session.send({ type: 'pause', paused });

  controls.commands.pause = () => pause(!model.room?.paused);
  controls.commands.resume = () => pause(false);
  const followDialogs = () => {
    if (!pausedForDialog && hasOpenDialog() && mayPause() && !model.room?.paused) {
      pausedForDialog = true;
      pause(true);
    } else if (pausedForDialog && !hasOpenDialog()) {
      pausedForDialog = false;
      pause(false);
    }
  };
  onDialogChange(followDialogs);

  return {
    render() {
      followDialogs(); // one may have been opened in the countdown
      show('menu-resume', mayPause());
      byId('banner').classList.toggle('resumes', mayPause() && !!model.room?.paused);
    },
  };
}
