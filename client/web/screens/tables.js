// Tonight's table, the ratings, the season, past tournaments and personal bests.

import { reword, t } from '../language.js';
import { count, modeName, record, say, signed } from '../model/words.js';
import { make, table } from './dom.js';
/** @import {About, PastTournament, Season, Standings} from '../net/protocol.js' */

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
  return table(
    ['#', t('All time'), t('Rating'), t('Won'), t('Pieces a second'), t('Rows sent a minute')],
    rows,
  );
}

/** @param {NonNullable<Standings['tonight']>} players @param {string} [ownName] */
export function tonightTable(players, ownName) {
  const rows = players.map(({ name, wins, rounds, change }, at) => ({
    cells: [String(at + 1), name, `${wins}/${rounds}`, signed(change)],
    marked: name === ownName,
  }));
  return table(['#', t('Tonight'), t('Won'), t('Rating')], rows);
}

/** @param {Season} season @param {string} [ownName] */
export function seasonTable({ name: season, table: players = [] }, ownName) {
  const rows = players.map(({ name, points, events, titles }, at) => ({
    cells: [at + 1, name, points, events, titles].map(String),
    marked: name === ownName,
  }));
  return (
    rows.length > 0 && table(['#', reword(season), t('Points'), t('Played'), t('Titles')], rows)
  );
}

/**
 * @param {About} about
 * @param {PastTournament[]} tournaments
 * @param {(key: string) => void} open
 * @param {string} [ownName]
 */
export function tournamentsTable(about, tournaments, open, ownName) {
  const rows = tournaments.map(({ name, format, ended, winner, entrants, key }) => {
    const title = `${name} (${say(about, { reason: `format_${format}`, message: format })})`;
    const opener = key
      ? make('button', { className: 'link', onclick: () => open(key) }, title)
      : title;
    return {
      cells: [ended.slice(0, DATE_LENGTH), opener, String(entrants), winner],
      marked: winner === ownName,
    };
  });
  return rows.length > 0 && table([t('Date'), t('Tournament'), t('Entrants'), t('Winner')], rows);
}

/** @param {About} about @param {Standings} standings @param {string} [ownName] */
export function bestsTable(about, { bests, goal_bests: goalBests = [] }, ownName) {
  const rows = [...bests, ...goalBests].map((best) => ({
    cells: [`${modeName(best)}, ${t(best.rules)}`, best.name, record(about, best)],
    marked: best.name === ownName,
  }));
  return rows.length > 0 && table([t('Game'), t('Personal bests'), t('Best')], rows);
}
