// What the projector shows when. The server picks the room; this cuts away to the bracket.

import { byId } from './dom.js';
/** @import {App, Part} from '../app.js' */

const WINNER_MS = 3500; // how long a match's winner is seen before the bracket
const BRACKET_MS = 6000;
const BRACKET_GAP_MS = 40000; // while matches are on, they matter more
const PODIUM_MS = 60000; // no casual game takes the screen before this

/** @param {App} app @returns {Part} */
export function director(app) {
  const { model, session, sound } = app;
  let cutAt = -Infinity;
  let timer = 0;

  /** @param {number} delay @param {number} length */
  const cutToEvent = (delay, length) => {
    const view = (/** @type {boolean} */ viewing) => {
      app.viewingEvent = viewing && app.followsCrowd;
      app.render();
    };
    cutAt = performance.now();
    clearTimeout(timer);
    timer = setTimeout(() => {
      view(true);
      timer = setTimeout(() => view(false), length);
    }, delay);
  };

  return {
    take(reply) {
      if (reply.type === 'welcome') {
        session.send({ type: 'overview', wanted: true, follow: app.followsCrowd });
      } else if (reply.type === 'overview') {
        byId('game-chat').hidden = !!reply.chat_hidden;
      } else if (reply.type === 'result' && reply.series_over && model.inMatch) {
        if (performance.now() - cutAt > BRACKET_GAP_MS) cutToEvent(WINNER_MS, BRACKET_MS);
      } else if (reply.type === 'tournament' && reply.state !== model.tournament?.state) {
        if (reply.state !== 'finished') {
          app.viewingEvent = false;
          clearTimeout(timer);
        } else if (model.tournament) {
          sound.play('win');
          cutToEvent(WINNER_MS, PODIUM_MS);
        }
      }
    },
  };
}
