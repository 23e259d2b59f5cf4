// Entering and leaving a tournament, and the bar that tells of one on the other screens.

import { isEntered, prospects, takesEntries } from '../model/tournament.js';
import { byId, openDialog, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function entryOffer(app) {
  const { model, session, controls, sound } = app;
  Object.assign(controls.commands, {
    enter: () => session.send({ type: 'tournament_enter', entered: true }),
    askToWithdraw: () => openDialog('withdraw'),
    withdraw: () => session.send({ type: 'tournament_enter', entered: false }),
  });

  return {
    enter() {
      byId(app.screen).querySelector('.offer-place')?.append(byId('offer'));
    },
    take(reply) {
      if (reply.type !== 'room' || reply.match === undefined) return;
      const isOurs = reply.players.some(({ id }) => id === model.self);
      if (isOurs && reply.name !== model.room?.name) sound.play('call');
    },
    render() {
      const { tournament, name, me, inMatch, isPlaying } = model;
      show('menu-bracket', tournament && !isPlaying);
      show('offer', tournament && !isPlaying && !(inMatch && me));
      if (!tournament) return;
      setText('offer-name', tournament.name);
      setText('offer-status', prospects(tournament, name));
      show('offer-enter', takesEntries(tournament) && !isEntered(tournament, name));
    },
  };
}
