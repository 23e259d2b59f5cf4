// Look-ups in a tournament as the server describes it.

import { countOf, say } from './words.js';
/** @import {About, Match, Tournament} from '../net/protocol.js' */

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
  const series = settings.first_to > 1 && `first to ${settings.first_to}`;
  const facts = [say(about, format), series, countOf(entrants.length, 'entrant')];
  return facts.filter(Boolean).join(' · ');
}

/**
 * Where someone stands, and what comes next for them.
 * @param {About} about
 * @param {Tournament} tournament
 * @param {string} name
 */
export const prospects = (about, tournament, name) =>
  say(about, entrantOf(tournament, name)?.outlook ?? tournament.outlook);
