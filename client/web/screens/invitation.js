// How a guest joins: the address, and the same as a QR code.

import { INK, penOf } from '../draw/tiles.js';
import { DEFAULT_ROOM } from '../net/protocol.js';
import { byId, fill, make } from './dom.js';
/** @import {About, Room} from '../net/protocol.js' */

const QUIET_MODULES = 4;

/** The server puts the best one first. @param {About} about */
export function invitationOf({ invitations }) {
  return invitations.at(0);
}

/**
 * One pixel a module; the style enlarges it.
 * @param {string[]} rows
 * @param {string} url
 */
function qrCode(rows, url) {
  const side = rows.length + 2 * QUIET_MODULES;
  const canvas = make('canvas', {
    width: side,
    height: side,
    role: 'img',
    ariaLabel: `QR code of ${url}`,
  });
  const pen = penOf(canvas);
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = INK.well;
  rows.forEach((row, y) => {
    [...row].forEach(
      (module, x) => module === '1' && pen.fillRect(QUIET_MODULES + x, QUIET_MODULES + y, 1, 1),
    );
  });
  return canvas;
}

/**
 * @param {string} id of the element to fill
 * @param {About} about
 * @param {'play' | 'enter'} verb what a guest is invited to do
 * @param {Room} [room]
 */
export function showInvitation(id, about, verb, room) {
  const note = room ? roomNote(room) : '';
  const {
    url = location.origin,
    qr = [],
    address = location.host,
    ssh,
  } = invitationOf(about) ?? {};
  const command = (/** @type {string} */ text) =>
    make('p', { className: 'quiet' }, 'or ', make('code', {}, text));
  const link =
    room && !isDefault(room)
      ? `${url.replace(/\/$/, '')}/?room=${encodeURIComponent(room.name)}`
      : url;
  byId(id).style.setProperty('--letters', String(link.length));
  fill(id, [link, verb, note, about.locked], () => [
    qr.length > 0 && qrCode(qr, url),
    make(
      'div',
      {},
      make('h2', {}, `Scan or open to ${verb}`),
      make('p', { className: 'address' }, link),
      about.locked && make('p', { className: 'warning' }, 'A password is needed'),
      !!note && make('p', { className: 'warning' }, note),
      !!ssh && command(ssh),
      command(`linefall join ${address}`),
    ),
  ]);
}

/** @param {Room} room */
const isDefault = ({ name }) => name.toLowerCase() === DEFAULT_ROOM;

/** What a guest must know beyond the link. Only that names the room. @param {Room} room */
function roomNote(room) {
  if (room.locked) return `Room “${room.name}” needs a password`;
  return isDefault(room) ? '' : `After a scan, or in a terminal, choose the room “${room.name}”`;
}
