// What the coach says above a board, and the buttons that lead on to the next page or puzzle.

import { keyToShow } from '../input/bindings.js';
import { say } from '../model/words.js';
import { byId, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function guideBar(app) {
  const { model, session, controls, preferences } = app;
  /** @param {number} step @returns {number} the page that it leads to, or 0 */
  const pageBy = (step) => {
    const { page = 0, pages = 0 } = model.guide ?? {};
    return !app.side && model.isAlone && model.isPlaying && page + step <= pages ? page + step : 0;
  };
  const leadsOn = () => !!app.side?.guide?.puzzle || pageBy(1) > 0;
  const turn = (/** @type {number} */ step) =>
    pageBy(step) > 0 && app.practise?.({ ...model.room?.settings, page: pageBy(step) });
  Object.assign(controls.commands, {
    previous_page: () => turn(-1),
    next_page: () => (app.side?.guide?.puzzle ? session.send({ type: 'puzzle' }) : turn(1)),
  });
  // A player with a guide has no opponents, so the keys that choose one are free.
  for (const way of ['previous', 'next']) {
    const { [`${way}_opponent`]: choose, [`${way}_page`]: lead } = controls.commands;
    controls.commands[`${way}_opponent`] = () =>
      (app.steered.guide && app.steered.isPlaying ? lead : choose)?.();
  }

  const render = () => {
    const { guide } = app.steered;
    show('guide', guide);
    if (!guide) return;
    const { title, text = [], notes = [] } = guide;
    for (const [part, phrases] of Object.entries({ title, text, note: notes }))
      setText(
        `guide-${part}`,
        [phrases]
          .flat()
          .map((it) => say(model.about, it))
          .join(' '),
      );
    show('guide-back', pageBy(-1) > 0);
    show('guide-next', leadsOn());
    byId('guide-next').dataset.key = keyToShow(preferences, 'next_opponent');
  };
  // A frame may bring our board, and frames cause no render.
  return { render, tick: render };
}
