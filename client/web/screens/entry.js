// Entering and leaving a tournament, and the bar that tells of one on the other screens.

import { t } from '../language.js';
import { isEntered, prospects } from '../model/tournament.js';
import { byId, setText, show } from './dom.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function entryOffer(app) {
  const { model, session, controls, sound } = app;
  controls.commands.enter = () => session.deliver({ type: 'tournament_enter', entered: true });

  return {
    enter() {
      byId(app.screen).querySelector('.offer-place')?.append(byId('offer'));
    },
    take(reply) {
      const opens =
        reply.type === 'tournament' && reply.state === 'open' && model.tournament?.state !== 'open';
      // The bar would cost a board its height, so a player is pointed to the menu.
      if (opens && model.isPlaying) notify(t('{0} is open. Enter it from the menu.', reply.name));
      if (reply.type !== 'room' || reply.match === undefined) return;
      const isOurs = reply.players.some(({ id }) => id === model.self);
      if (isOurs && reply.name !== model.room?.name) sound.play('call');
    },
    render() {
      const { tournament, name, me, inMatch, isPlaying } = model;
      show('menu-bracket', tournament && !isPlaying);
      show('offer', tournament && !isPlaying && !(inMatch && me) && !app.side);
      const mayEnter = tournament && tournament.takes_entries && !isEntered(tournament, name);
      for (const id of ['offer-enter', 'menu-enter', 'event-enter']) show(id, mayEnter);
      if (!tournament) return;
      setText('offer-name', tournament.name);
      setText('offer-status', prospects(model.about, tournament, name));
    },
  };
}
