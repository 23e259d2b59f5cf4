// Look-ups in a tournament as the server describes it.

import { t, tn } from '../language.js';
import { minutes, rulesName, say, sentence } from './words.js';
/** @import {About, Match, Tournament} from '../net/protocol.js' */
/** @import {Model} from './model.js' */

/** @param {Tournament} tournament @param {string} name */
const entrantOf = ({ entrants }, name) => entrants.find((entrant) => entrant.name === name);

/** @param {Tournament} tournament @param {string} name */
export const isEntered = ({ entrants }, name) =>
  entrants.some((entrant) => entrant.name === name && !entrant.withdrawn);

/** @param {Match} match */
export const isLive = (match) => !!match.room && !match.winner;

/** @param {Tournament} tournament @param {string} name */
export function nextMatchOf(tournament, name) {
  const next = entrantOf(tournament, name)?.match;
  return tournament.matches.find(({ id }) => id === next);
}

/** @param {About} about @param {Tournament} tournament */
export function tournamentSummary(about, { format_name: format, settings, entrants }) {
  const series = settings.first_to > 1 && t('first to {0}', settings.first_to);
  const facts = [
    say(about, format),
    series,
    tn('{0} entrant', '{0} entrants', entrants.length),
    rulesName(about, settings),
  ];
  return facts.filter(Boolean).join(' · ');
}

/**
 * Where someone stands, and what comes next for them.
 * @param {About} about
 * @param {Tournament} tournament
 * @param {string} name
 */
export function prospects(about, tournament, name) {
  const outlook = entrantOf(tournament, name)?.outlook ?? tournament.outlook;
  const addsHold = tournament.held && tournament.state === 'running';
  return say(about, outlook) + (addsHold ? ` ${sentence(about, 'all_held')}` : '');
}

/** What is left of an arena, or ''. It stands still in a hold. @param {Model} model */
export function arenaClock({ tournament, tournamentAt }) {
  if (!tournament?.ends_in_ms) return '';
  const passed = tournament.held ? 0 : performance.now() - tournamentAt;
  return minutes(Math.max(0, Math.ceil((tournament.ends_in_ms - passed) / 1000)));
}

/** For a player in an arena's match: its clock and their points. @param {Model} model */
export function arenaStanding(model) {
  const { tournament, inMatch, me, name } = model;
  if (!inMatch || !me || tournament?.format !== 'arena') return '';
  const left = arenaClock(model);
  const points = tn(
    'you have {0} point',
    'you have {0} points',
    entrantOf(tournament, name)?.points ?? 0,
  );
  return `${left ? t('{0} left', left) : t('Time is up')} · ${points}`;
}
