// A finished tournament, whole: its chart, and each match with its replays.

import { reword, t } from '../language.js';
import { tournamentSummary } from '../model/tournament.js';
import { scoreLine, sentence } from '../model/words.js';
import { chart } from './chart.js';
import { make } from './dom.js';
/** @import {About, Match, Tournament} from '../net/protocol.js' */

/** @typedef {(replay: string, words: string, match: Match) => HTMLElement} ReplayLink */

/** @param {About} about @param {Match} match @param {ReplayLink} link */
function matchEntry(about, match, link) {
  const { stage, players, wins, winner, award, replays = [] } = match;
  const score = scoreLine(players.map((name, at) => ({ name: name ?? '', wins: wins[at] })));
  const outcome = award && [winner && t('{0} won', winner), sentence(about, `award_${award}`)];
  const note = make(
    'small',
    { className: 'quiet' },
    [reword(stage), outcome].flat().filter(Boolean).join(' · '),
  );
  const rounds = replays.map((name, at) => link(name, t('Round {0}', at + 1), match));
  return make('li', {}, make('div', {}, make('span', {}, score), note), ...rounds);
}

/** @param {About} about @param {Tournament} tournament @param {string} name the reader's @param {ReplayLink} link */
export function pastTournament(about, tournament, name, link) {
  const { matches, champion, match_total: total = 0 } = tournament;
  const latestFirst = matches.map((match) => matchEntry(about, match, link)).reverse();
  return [
    make('p', {}, make('strong', { className: 'warning' }, t('{0} won', champion ?? ''))),
    make('p', { className: 'quiet' }, tournamentSummary(about, tournament)),
    make(
      'div',
      { className: 'scroll', tabIndex: 0 },
      chart(tournament, { about, name, open() {} }),
    ),
    make(
      'h3',
      {},
      total > matches.length ? t('The last {0} matches', matches.length) : t('Matches'),
    ),
    make('ul', { className: 'rows past-matches' }, ...latestFirst),
  ];
}
