// The standings, and the past tournaments that open from them.

import { t } from '../language.js';
import { byId, fill, isOpen, make, openDialog, setText } from './dom.js';
import { pastTournament } from './past.js';
import { replayLink } from './replays.js';
import { bestsTable, ratingsTable, seasonTable, tonightTable, tournamentsTable } from './tables.js';
/** @import {App, Part} from '../app.js' */
/** @import {PastTournament} from '../net/protocol.js' */

const RECENT_TOURNAMENTS = 50; // that the standings have at most

/** @param {App} app @returns {Part} */
export function standingsDialog(app) {
  const { model, session, controls } = app;
  /** Once they have been asked for. @type {PastTournament[] | undefined} */
  let everyTournament;
  const open = (/** @type {string} */ key) => session.send({ type: 'get_tournament', key });
  controls.commands.standings = () => {
    everyTournament = undefined;
    session.send({ type: 'list_standings' });
    openDialog('standings');
  };

  const body = () => {
    const { standings, about, name } = model;
    if (!standings) return [];
    const { players, season, tonight = [], tournaments = [] } = standings;
    const hasMore = !everyTournament && tournaments.length === RECENT_TOURNAMENTS;
    const listAll = () => session.send({ type: 'list_tournaments' });
    const tables = [
      tonight.length > 0 && tonightTable(tonight, name),
      players.length > 0 && ratingsTable(players, name),
      season && seasonTable(season, name),
      tournamentsTable(about, everyTournament ?? tournaments, open, name),
      hasMore && make('button', { onclick: listAll }, t('All tournaments')),
      bestsTable(about, standings, name),
    ];
    if (tables.some(Boolean)) return tables;
    return [
      make(
        'p',
        { className: 'quiet' },
        t('Nobody is ranked yet. Play a round against another person.'),
      ),
    ];
  };

  return {
    take(reply) {
      if (reply.type === 'tournaments') everyTournament = reply.tournaments;
      if (reply.type !== 'tournament' || !reply.key || !isOpen('standings')) return;
      setText('past-title', reply.name);
      byId('past-body').replaceChildren(
        ...pastTournament(model.about, reply, model.name, (name, words) =>
          replayLink(app, name, words),
        ),
      );
      openDialog('past');
    },
    render() {
      if (isOpen('standings')) fill('standings-body', [model.standings, everyTournament], body);
    },
  };
}
