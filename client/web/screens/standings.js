// Tonight's table, the ratings, past tournaments and personal bests.

import { count, modeName, record, say, signed } from '../model/words.js';
import { fill, isOpen, make, openDialog, table } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Standings} from '../net/protocol.js' */

const DATE_LENGTH = 'YYYY-MM-DD'.length;

/** @param {Standings['players']} players @param {string} [ownName] */
export function ratingsTable(players, ownName) {
  const rows = players.map(({ name, rating, wins, rounds, pps_x100: pps, apm_x10: apm }, at) => ({
    cells: [
      String(at + 1),
      name,
      count(rating),
      `${wins}/${rounds}`,
      (pps / 100).toFixed(1),
      (apm / 10).toFixed(0),
    ],
    marked: name === ownName,
  }));
  return table(['#', 'All time', 'Rating', 'Won', 'Pieces a second', 'Rows sent a minute'], rows);
}

/** @param {NonNullable<Standings['tonight']>} players @param {string} [ownName] */
export function tonightTable(players, ownName) {
  const rows = players.map(({ name, wins, rounds, change }, at) => ({
    cells: [String(at + 1), name, `${wins}/${rounds}`, signed(change)],
    marked: name === ownName,
  }));
  return table(['#', 'Tonight', 'Won', 'Rating'], rows);
}

/** @param {Model} model */
function body({ standings, about, name: ownName }) {
  if (!standings) return [];
  const { players, bests, goal_bests: goalBests = [], tonight = [], tournaments = [] } = standings;
  const past = tournaments.map(({ name, format, ended, winner, entrants }) => ({
    cells: [
      ended.slice(0, DATE_LENGTH),
      `${name} (${say(about, { reason: `format_${format}`, message: format })})`,
      String(entrants),
      winner ?? '',
    ],
    marked: winner === ownName,
  }));
  const records = [...bests, ...goalBests].map((best) => ({
    cells: [`${modeName(best)}, ${best.rules}`, best.name, record(about, best)],
    marked: best.name === ownName,
  }));
  const tables = [
    tonight.length > 0 && tonightTable(tonight, ownName),
    players.length > 0 && ratingsTable(players, ownName),
    past.length > 0 && table(['Date', 'Tournament', 'Entrants', 'Winner'], past),
    records.length > 0 && table(['Game', 'Personal bests', 'Best'], records),
  ];
  if (tables.some(Boolean)) return tables;
  return [
    make('p', { className: 'quiet' }, 'Nobody is ranked yet. Play a round against another person.'),
  ];
}

/** @param {App} app @returns {Part} */
export function standingsDialog({ model, session, controls }) {
  controls.commands.standings = () => {
    session.send({ type: 'list_standings' });
    openDialog('standings');
  };
  return {
    render() {
      if (isOpen('standings')) fill('standings-body', model.standings, () => body(model));
    },
  };
}
