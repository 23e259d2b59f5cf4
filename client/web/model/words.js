// Figures and outcomes, as people read them.

import { isolate, listOf, reword, t, tn } from '../language.js';
import { TICKS_PER_SECOND } from '../net/protocol.js';
/** @import {About, Best, Result, Room} from '../net/protocol.js' */
/** @import {Phrase, Placing, Score} from '../net/protocol.js' */
/** @import {Model} from './model.js' */

const thousands = new Intl.NumberFormat('en');

/** @param {number} value */
export const count = (value) => thousands.format(value);

/** @param {number} value */
export const countPlayers = (value) => tn('{0} player', '{0} players', value);

/** @param {number} value */
const twoDigits = (value) => String(Math.floor(value)).padStart(2, '0');

/**
 * Words what the server has said, from its catalogue.
 * @param {About} about
 * @param {Phrase} phrase
 */
export function say({ sentences }, { reason = '', args = [], english_args: marks = 0, message }) {
  const [one, many] = sentences[reason] ?? [];
  const values = args.map((value, at) => ((marks >> at) & 1 ? reword(value) : value));
  if (one === undefined) return message;
  return many ? tn(one, many, ...values) : t(one, ...values);
}

/** A sentence of the catalogue that has no values. @param {About} about @param {string} reason */
export const sentence = (about, reason) => say(about, { reason, message: '' });

/** @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return t((!teen && ['{0}th', '{0}st', '{0}nd', '{0}rd'][place % 10]) || '{0}th', place);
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
  if (scores.length === 2) return `${isolate(a.name)} ${a.wins}–${b.wins} ${isolate(b.name)}`;
  return listOf(scores.map(({ name, wins }) => isolate(name) + (wins ? ` ★${wins}` : '')));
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

/** @param {number} total @param {number} pieces */
export const aPiece = (total, pieces) => (total / Math.max(pieces, 1)).toFixed(2);

/** @param {number} rows of attack, and of garbage dug @param {number} ticks */
export const vsScore = (rows, ticks) => (100 * perSecond(rows, ticks)).toFixed(0);

/** @param {number} attack @param {number} ticks */
export const apm = (attack, ticks) => (60 * perSecond(attack, ticks)).toFixed(0);

/** @param {About} about @param {Pick<Best, 'mode' | 'score' | 'ticks'>} best */
export function record(about, { mode, score, ticks }) {
  const traits = about.modes[mode];
  if (!traits) return t('{0} in {1}', count(score), stopwatch(ticks));
  return traits.ranked_by_time ? stopwatch(ticks) : tn('{0} point', '{0} points', count(score));
}

/** @param {{mode: string, goal?: number}} game */
export const modeName = ({ mode, goal }) => (goal ? `${t(mode)} ${goal}` : t(mode));

/** @param {About} about @param {Room['settings']} settings */
export function rulesName(about, settings) {
  const isChanged = about.settings.some((it) => it.house_rule && it.name in settings);
  return t(settings.rules) + (isChanged ? ` · ${t('house rules')}` : '');
}

/** @param {About} about @param {Room} room */
export function roomSummary(about, { settings }) {
  const series = settings.first_to > 1 ? [t('first to {0}', settings.first_to)] : [];
  return [modeName(settings), rulesName(about, settings), ...series].join(' · ');
}

/** What clears are worth with help. @param {number} percent */
export const worth = (percent) => `×${(Math.ceil(percent / 10) / 10).toFixed(1)}`;

/** What a party's result says of a player, or ''. @param {About} about @param {Placing} placing */
export const praiseOf = (about, { praise: reason, praise_value: value = 0 }) =>
  say(about, { reason, args: [count(value)], message: '' });

/** How a round ended, as we are to be told. @param {Model} model @param {Result} result */
export function verdict({ about, self, room }, { verdict, ranking }) {
  const own = room?.playback ? undefined : ranking.find(({ id }) => id === self);
  const lost = own?.forfeit ? verdict.forfeiter : verdict.loser;
  return say(about, (own && (own.won ? verdict.winner : lost)) ?? verdict.watcher);
}
