// The browser's Back button closes a dialog, a list or a side board before it leaves the site.

import { closeDialogs, hasOpenDialog, onDialogChange } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function backButton(app) {
  const { model, controls } = app;

  /** What closes the topmost thing, if there is one. */
  const closer = () => {
    if (hasOpenDialog()) return closeDialogs;
    if (app.browsing) return controls.commands.back;
    if (app.viewingEvent && model.room && !app.isProjector) return controls.commands.closeBracket;
    return app.side && controls.commands.warm_up;
  };

  // One extra entry in the history serves them all. Back passes over it when nothing is open.
  const render = () => {
    if (closer() && !history.state) history.pushState('opened', '');
  };
  addEventListener('popstate', ({ state }) => {
    if (state) return;
    const close = closer();
    if (close) close();
    else history.back();
  });
  onDialogChange(render);
  return { render };
}
