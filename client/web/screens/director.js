// Has the projector show the scene that the server has chosen.

import { byId } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function director(app) {
  const { model, session, sound } = app;
  return {
    take(reply) {
      if (reply.type === 'welcome') {
        session.send({ type: 'overview', wanted: true, follow: app.followsCrowd });
      } else if (reply.type === 'overview') {
        byId('game-chat').hidden = !!reply.chat_hidden;
        const wasViewing = app.viewingEvent;
        app.viewingEvent = app.followsCrowd && !!reply.scene;
        if (app.viewingEvent !== wasViewing) app.render();
      } else if (
        reply.type === 'tournament' &&
        !reply.key &&
        model.tournament?.state === 'running'
      ) {
        if (reply.champion) sound.play('win');
      }
    },
  };
}
