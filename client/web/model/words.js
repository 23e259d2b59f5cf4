// Figures and outcomes, as people read them.

import { ALL_LIVE_BOARDS_MAX, TICKS_PER_SECOND } from '../net/protocol.js';
import { inPlay } from './boards.js';
/** @import {About, Best, GameEvent, Placing, Reply, Result, Room} from '../net/protocol.js' */
/** @import {Phrase, Score} from '../net/protocol.js' */
/** @import {Model} from './model.js' */

const thousands = new Intl.NumberFormat('en');

/** @param {number} value */
export const count = (value) => thousands.format(value);

/** @param {number} value @param {string} noun */
export const countOf = (value, noun) => `${value} ${noun}${value === 1 ? '' : 's'}`;

/** @param {number} value */
const twoDigits = (value) => String(Math.floor(value)).padStart(2, '0');

/**
 * Words what the server has said, from its catalogue.
 * @param {About} about
 * @param {Phrase} phrase
 */
export const say = ({ sentences }, { reason = '', args = [], message }) =>
  sentences[reason]?.replace(/\{(\d)\}/g, (_, index) => args[Number(index)] ?? '') ?? message;

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place + ((!teen && ['th', 'st', 'nd', 'rd'][place % 10]) || 'th');
}

/** @param {number} ticks */
export function clock(ticks) {
  const seconds = ticks / TICKS_PER_SECOND;
  return `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;
}

/** @param {number} seconds */
export const minutes = (seconds) => clock(seconds * TICKS_PER_SECOND);

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {Score[]} scores @param {string} [ownName] comes first in a duel */
export function scoreLine(scores, ownName) {
  const [a, b] = scores[1]?.name === ownName ? [...scores].reverse() : scores;
  if (scores.length === 2) return `${a.name} ${a.wins}–${b.wins} ${b.name}`;
  return scores.map(({ name, wins }) => (wins ? `${name} ★${wins}` : name)).join(', ');
}

/** @param {number} wins @param {number} firstTo */
export const hasMatchPoint = (wins, firstTo) => firstTo > 1 && wins === firstTo - 1;

/** @param {number} ticks */
export function stopwatch(ticks) {
  return `${clock(ticks)}.${twoDigits(((ticks % TICKS_PER_SECOND) * 100) / TICKS_PER_SECOND)}`;
}

/**
 * Under a second counts as one, so that a rate does not open wildly.
 * @param {number} total
 * @param {number} ticks
 */
const perSecond = (total, ticks) => total / Math.max(ticks / TICKS_PER_SECOND, 1);

/** @param {number} pieces @param {number} ticks */
export const pps = (pieces, ticks) => perSecond(pieces, ticks).toFixed(1);

/** In seconds. @param {number} ticks */
export const gap = (ticks) =>
  (ticks < 0 ? '−' : '+') +
  (Math.floor((100 * Math.abs(ticks)) / TICKS_PER_SECOND) / 100).toFixed(2);

/** @param {number} keys @param {number} pieces */
export const keysAPiece = (keys, pieces) => (keys / Math.max(pieces, 1)).toFixed(2);

/** @param {number} attack @param {number} ticks */
export const apm = (attack, ticks) => (60 * perSecond(attack, ticks)).toFixed(0);

/** @param {About} about @param {Pick<Best, 'mode' | 'score' | 'ticks'>} best */
export function record(about, { mode, score, ticks }) {
  const traits = about.modes[mode];
  if (!traits) return `${count(score)} in ${stopwatch(ticks)}`;
  return traits.ranked_by_time ? stopwatch(ticks) : `${count(score)} points`;
}

/** @param {{mode: string, goal?: number}} game */
export const modeName = ({ mode, goal }) => (goal ? `${mode} ${goal}` : mode);

/** @param {Room} room */
export function roomSummary({ settings }) {
  const series = settings.first_to > 1 ? [`first to ${settings.first_to}`] : [];
  return [modeName(settings), settings.rules, ...series].join(' · ');
}

/** What a newcomer should aim for. @param {Model} model */
export function aimOf({ mode, room }) {
  const { battle, digs, goal_ticks: ticks } = mode;
  const lines = room?.settings.goal ?? mode.goal_lines;
  if (battle) return 'Fill rows to attack. Be the last one standing.';
  if (digs) return `Fill the gaps to clear ${lines} grey rows.`;
  if (lines) return `Fill rows to clear them. The goal is ${lines}.`;
  return ticks ? `Fill rows to score. You have ${clock(ticks)}.` : 'Fill rows to score. Stay low.';
}

/** @param {Model} model @param {Result} result @param {Placing} winner */
function victory(model, result, winner) {
  const inSeries = (model.room?.settings.first_to ?? 1) > 1;
  const whole = model.inMatch ? ' the match' : ' the series';
  const stake = result.series_over ? whole : ' the round';
  const losers = result.ranking.filter((placing) => !placing.won);
  const forfeited = losers.length > 0 && losers.every((placing) => placing.forfeit);
  const prize = (inSeries ? stake : '') + (forfeited ? ' by forfeit' : '');
  if (result.winners.includes(model.self)) return `You win${prize}!`;
  const team = model.boards.get(winner.id)?.team;
  return `${team ? `Team ${team}` : winner.name} wins${prize}`;
}

/** @param {Model} model @param {Result} result */
export function verdict(model, result) {
  const winner = result.ranking.find((placing) => placing.id === result.winners[0]);
  if (winner && result.reason === 'goal') {
    const ending = model.mode.goal_ticks ? 'Time is up' : 'Goal reached';
    const whose = winner.id === model.self ? '' : ` for ${winner.name}`;
    const mode = model.room?.settings.mode ?? '';
    return `${ending}${whose}: ${record(model.about, { mode, ticks: 0, ...winner })}`;
  }
  if (winner) return victory(model, result, winner);
  if (model.match?.winner) return `The match goes to ${model.match.winner}`;
  if (result.reason === 'aborted') return 'The round was called off';
  return result.reason === 'draw' ? 'A draw: the last boards fell together' : 'Game over';
}

/**
 * A duel's one knockout is its result, and a crowd's would bury the chat.
 * @param {Model} model
 * @param {GameEvent} event
 */
function knockoutNews({ boards, self }, event) {
  if (event.event !== 'out' || boards.size <= 2) return [];
  const few = [...boards.values()].filter(inPlay).length <= ALL_LIVE_BOARDS_MAX;
  const victim = boards.get(event.id);
  const victor = boards.get(event.by ?? 0);
  if (!victim || !(few || event.id === self || event.by === self)) return [];
  if (event.forfeit) return [`${victim.name} forfeited`];
  return [victor ? `${victor.name} knocked out ${victim.name}` : `${victim.name} topped out`];
}

/** @param {Model} model @param {Room} room */
function seatNews(model, room) {
  if (model.room?.name !== room.name) return [];
  const present = new Set(room.players.map((player) => player.id));
  const others = (/** @type {Room} */ { players }) =>
    players.filter(({ bot, id }) => !bot && id !== model.self);
  const gone = others(model.room).filter(({ id }) => !present.has(id));
  const changes = others(room).flatMap(({ id, name, connected }) => {
    const before = model.players.get(id);
    if (!before) return [`${name} took a seat`];
    if (before.connected === connected) return [];
    return [`${name} ${connected ? 'is back' : 'lost the connection'}`];
  });
  return [...gone.map(({ name }) => `${name} left their seat`), ...changes];
}

/**
 * Lines for the chat about a reply that the model has yet to take.
 * @param {Model} model
 * @param {Reply} reply
 * @returns {string[]}
 */
export function news(model, reply) {
  if (reply.type === 'room') return seatNews(model, reply);
  if (reply.type === 'frame')
    return (reply.events ?? []).flatMap((event) => knockoutNews(model, event));
  if (reply.type !== 'best') return [];
  return [`New personal best for ${reply.best.name}: ${record(model.about, reply.best)}`];
}
