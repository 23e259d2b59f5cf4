// What /watch shows between rounds, when there is no tournament.

import { t } from '../language.js';
import { partyAim, waitingFor } from '../model/status.js';
import { countPlayers, roomSummary, sentence, verdict } from '../model/words.js';
import { byId, fill, make, setText, show } from './dom.js';
import { showInvitation } from './invitation.js';
import { playerRow } from './players.js';
import { ratingsTable, tonightTable } from './tables.js';
/** @import {App, Part} from '../app.js' */

const RATINGS_SHOWN = 5;
const DETAILED_PLAYERS_MAX = 8;
const PLAYERS_SHOWN = 23;

/** @param {App} app @returns {Part} */
export function projectorScreen(app) {
  const { model, session } = app;

  const tick = () => {
    if (app.screen !== 'projector') return;
    const last = model.result && !model.startsAt ? `${verdict(model, model.result)} · ` : '';
    setText(
      'projector-status',
      last + (waitingFor(model) || sentence(model.about, 'awaits_players')),
    );
  };

  return {
    tick,
    enter() {
      if (app.screen === 'projector') session.send({ type: 'list_standings' });
    },
    take(reply) {
      if (reply.type === 'welcome' || reply.type === 'ratings')
        session.send({ type: 'list_standings' });
    },
    render() {
      const { room, standings } = model;
      if (app.screen !== 'projector') return;
      const players = [...model.players.values()].sort((a, b) => b.wins - a.wins);
      const ratings = standings?.players.slice(0, RATINGS_SHOWN) ?? [];
      const tonight = standings?.tonight?.slice(0, RATINGS_SHOWN) ?? [];
      const more = players.length - PLAYERS_SHOWN;
      tick();
      setText('projector-aim', partyAim(model));
      showInvitation('projector-invitation', app, 'play', room);
      setText(
        'projector-title',
        countPlayers(players.length) + (room ? ` · ${roomSummary(model.about, room)}` : ''),
      );
      byId('projector-players').classList.toggle('crowd', players.length > DETAILED_PLAYERS_MAX);
      fill('projector-players', [players, room?.owner], () => [
        ...players.slice(0, PLAYERS_SHOWN).map((player) => playerRow(model, player)),
        more > 0 && make('li', { className: 'quiet' }, t('and {0} more', more)),
      ]);
      show('projector-standings', ratings.length);
      fill('projector-standings', [ratings, tonight], () => [
        tonight.length > 0 && tonightTable(tonight),
        ratingsTable(ratings),
      ]);
    },
  };
}
