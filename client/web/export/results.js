// The exported results: the club's tables, or the tournament that the address names.

import { reword, t, translatePage } from '../language.js';
import { byId, make, setText } from '../screens/dom.js';
import { pastTournament } from '../screens/past.js';
import { bestsTable, ratingsTable, seasonTable, tournamentsTable } from '../screens/tables.js';
import { readData } from './data.js';
import { player } from './player.js';
/** @import {About, Frame, PastTournament, Season, Standings, Tournament} from '../net/protocol.js' */

/**
 * @typedef {{about: About, standings: Standings, list: {tournaments: PastTournament[]},
 *   seasons: Season[]}} Club
 */

translatePage();

const { about, standings, list, seasons } = /** @type {Club} */ (
  await readData('linefall-club.js')
);
const play = player(about);

/** @param {unknown} error */
function showTrouble(error) {
  byId('results').prepend(make('p', { className: 'problem' }, String(error)));
}

function frontPage() {
  setText('title', t('Results'));
  return [
    tournamentsTable(about, list.tournaments, (key) => (location.hash = key)),
    ...seasons.map((season) => seasonTable(season)),
    standings.players.length > 0 && ratingsTable(standings.players),
    bestsTable(about, standings),
  ].filter((part) => !!part);
}

/** @param {string} key */
async function tournamentPage(key) {
  const tournament = /** @type {Tournament} */ (await readData(`tournament-${key}.js`));
  setText('title', tournament.name);
  return pastTournament(about, tournament, '', (name, words, { stage }) => {
    const watch = async () => {
      const frames = /** @type {Frame[]} */ (await readData(`replay-${name}.js`));
      play(`${reword(stage)} · ${words}`, tournament.settings, frames);
    };
    return make(
      'button',
      { className: 'link', onclick: () => void watch().catch(showTrouble) },
      words,
    );
  });
}

async function turnPage() {
  const key = location.hash.slice(1);
  byId('results').replaceChildren(...(key ? await tournamentPage(key) : frontPage()));
  scrollTo(0, 0);
}

addEventListener('hashchange', () => void turnPage().catch(showTrouble));
turnPage().catch(showTrouble);
