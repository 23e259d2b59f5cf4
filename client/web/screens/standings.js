// Ratings and personal bests.

import { count, record } from '../model/words.js';
import { fill, isOpen, make, openDialog, table } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Standings} from '../net/protocol.js' */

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
  return table(['#', 'Name', 'Rating', 'Won', 'PPS', 'APM'], rows);
}

/** @param {Model} model */
function body({ standings, about, me }) {
  if (!standings) return [];
  const { players, bests } = standings;
  if (players.length + bests.length === 0) {
    return [
      make(
        'p',
        { className: 'quiet' },
        'Nobody is ranked yet. Play a round against another person.',
      ),
    ];
  }
  const rows = bests.map((best) => ({
    cells: [best.mode, best.name, best.rules, record(about, best)],
    marked: best.name === me?.name,
  }));
  return [
    players.length > 0 && ratingsTable(players, me?.name),
    ...(rows.length > 0
      ? [make('h3', {}, 'Personal bests'), table(['Mode', 'Name', 'Rules', 'Best'], rows)]
      : []),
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
