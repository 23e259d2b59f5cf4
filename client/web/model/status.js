// What a room is waiting for, in the server's words.

import { listOf, t } from '../language.js';
import { minutes, say, sentence } from './words.js';
/** @import {About, LiveRoom, Phrase, Room} from '../net/protocol.js' */
/** @import {Model} from './model.js' */

/** @param {About} about @param {Phrase | undefined} phrase @param {number | undefined} seconds */
function withClock(about, phrase, seconds) {
  if (!phrase) return '';
  return say(about, phrase) + (seconds === undefined ? '' : `: ${minutes(seconds)}`);
}

/** The warning that we are not ready, if there is one for us. @param {Model} model */
export const warningOf = ({ room, me }) => (me && !me.ready ? room?.status?.unready : undefined);

/** Of our own room. @param {Model} model */
export function waitingFor(model) {
  const { watcher, player, owner, ms } = model.room?.status ?? {};
  const phrase = warningOf(model) ?? ((model.isOwner && owner) || (model.me && player) || watcher);
  return withClock(model.about, phrase, ms === undefined ? ms : model.secondsLeftOf(ms));
}

/** Of a room in the overview. @param {About} about @param {LiveRoom} live */
export const liveStatus = (about, { status, seconds }) => withClock(about, status, seconds);

/** How a party is won and scored, or ''. @param {Model} model */
export const partyAim = ({ about, mode, room }) =>
  mode.party && room?.aim ? `${say(about, room.aim)} ${sentence(about, 'party_points')}` : '';

/** Why a round will not count, with any house rules; or ''. @param {About} about @param {Room} room */
export function whyUnrated(about, { unrated, settings }) {
  const valueOf = (/** @type {unknown} */ it) =>
    typeof it === 'boolean' ? sentence(about, it ? 'on' : 'off') : t(String(it));
  const rules = about.settings
    .filter(({ house_rule: isRule, name }) => isRule && name in settings)
    .map(({ label, name }) => `${t(label)} ${valueOf(settings[name])}`);
  return unrated ? [say(about, unrated), listOf(rules)].filter(Boolean).join(': ') : '';
}
