// What a tournament means for one person, in words.

import { countOf, ordinal } from './words.js';
/** @import {Match, Tournament} from '../net/protocol.js' */

/** @type {Record<string, string | undefined>} */
const FORMATS = {
  single: 'single elimination',
  double: 'double elimination',
  round_robin: 'round robin',
  arena: 'arena',
};

/** @param {string} format */
export const formatName = (format) => FORMATS[format] ?? format;

/** @param {Tournament} tournament */
export const isElimination = ({ format }) => format === 'single' || format === 'double';

/** @param {Tournament} tournament */
export const takesEntries = ({ state, format }) =>
  state === 'open' || (state === 'running' && format === 'arena');

/** @param {Tournament} tournament @param {string} name */
export const isEntered = ({ entrants }, name) =>
  entrants.some((entrant) => entrant.name === name && !entrant.withdrawn);

/** @param {Match} match */
export const isLive = (match) => !!match.room && !match.winner;

/** @param {Match} match */
export const isUndecided = (match) => !match.winner && !match.awarded;

/** @param {Tournament} tournament @param {string} name */
export function nextMatchOf({ matches }, name) {
  const own = matches.filter((match) => isUndecided(match) && match.players.includes(name));
  return own.find(isLive) ?? own.at(0);
}

/**
 * Who takes each seat of a match: a name, one of two, or null while even that is unknown.
 * @param {Tournament} tournament
 * @param {Match} match
 */
function contenders({ matches }, { id, players }) {
  const feeder = matches.find((match) => match.next === id && isUndecided(match));
  const either = feeder?.players.every(Boolean) ? feeder.players.join(' or ') : null;
  return players.map((name) => name ?? either);
}

/**
 * The matches that have no room yet, with their contenders as their players.
 * @param {Tournament} tournament
 */
export function upNext(tournament) {
  if (tournament.state !== 'running') return [];
  return tournament.matches
    .filter((match) => isUndecided(match) && !match.room && match.players.some(Boolean))
    .map((match) => ({ ...match, players: contenders(tournament, match) }))
    .filter((match) => match.players.every(Boolean));
}

/** @param {Tournament} tournament */
export function tournamentSummary({ format, settings, entrants }) {
  const series = settings.first_to > 1 && `first to ${settings.first_to}`;
  const facts = [formatName(format), series, countOf(entrants.length, 'entrant')];
  return facts.filter(Boolean).join(' · ');
}

/**
 * Where someone stands, and what comes next for them.
 * @param {Tournament} tournament
 * @param {string} name
 */
export function prospects(tournament, name) {
  const { state, entrants } = tournament;
  const place = entrants.find((entrant) => entrant.name === name)?.place;
  if (state === 'finished') {
    const champion = entrants.find((entrant) => entrant.place === 1)?.name;
    if (champion === name) return 'You are the champion!';
    const outcome = champion ? `${champion} is the champion.` : 'It is over.';
    return place ? `${outcome} You came ${ordinal(place)}.` : outcome;
  }
  if (!isEntered(tournament, name))
    return takesEntries(tournament) ? 'Entries are open.' : 'It is under way.';
  if (state === 'open') return 'You are in. You will be taken to your match.';
  const match = nextMatchOf(tournament, name);
  if (match) {
    const rival = contenders(tournament, match)[1 - match.players.indexOf(name)];
    if (!rival) return `${match.stage}: your opponent is not known yet.`;
    return `${match.stage}: you play ${rival} ${isLive(match) ? 'now' : 'next'}.`;
  }
  if (takesEntries(tournament)) return 'Waiting for your next opponent.';
  if (place && isElimination(tournament)) return `You are out, in ${ordinal(place)} place.`;
  return 'You have no match to come.';
}
