// How a guest joins: the address, and the same as a QR code.

import { INK, penOf } from '../draw/tiles.js';
import { t } from '../language.js';
import { DEFAULT_ROOM } from '../net/protocol.js';
import { byId, fill, make } from './dom.js';
/** @import {App} from '../app.js' */
/** @import {About, Invitation, Room} from '../net/protocol.js' */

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
    ariaLabel: t('QR code of {0}', url),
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

/** By room; null until the server has answered. @type {Map<string, Invitation | null>} */
const roomInvitations = new Map();

/** The invitation that leads into a room. The server draws its code. @param {App} app @param {string} name */
function invitationInto(app, name) {
  if (!roomInvitations.has(name)) {
    roomInvitations.set(name, null);
    fetch(`about.json?room=${encodeURIComponent(name)}`)
      .then((response) => response.json())
      .then(
        (about) => {
          roomInvitations.set(name, invitationOf(about) ?? null);
          app.render();
        },
        () => roomInvitations.delete(name),
      );
  }
  return roomInvitations.get(name);
}

/** As one word of a shell's command line, since people will copy it into one. @param {string} text */
const quoted = (text) => (/^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/**
 * @param {string} id of the element to fill
 * @param {App} app
 * @param {'play' | 'enter'} verb what a guest is invited to do
 * @param {Room} [room]
 */
export function showInvitation(id, app, verb, room) {
  const { about } = app.model;
  const name = room?.name.toLowerCase() === DEFAULT_ROOM ? undefined : room?.name;
  const {
    url = location.origin,
    qr = [],
    address = location.host,
    ssh,
  } = (name && invitationInto(app, name)) || invitationOf(about) || {};
  const command = (/** @type {string} */ text) =>
    make('p', { className: 'quiet' }, `${t('or')} `, make('code', {}, text));
  byId(id).style.setProperty('--letters', String(url.length));
  fill(id, [url, verb, name, room?.locked, about.locked], () => [
    qr.length > 0 && qrCode(qr, url),
    make(
      'div',
      {},
      make('h2', {}, verb === 'play' ? t('Scan or open to play') : t('Scan or open to enter')),
      make('p', { className: 'address' }, url),
      about.locked && make('p', { className: 'warning' }, t('A password is needed')),
      !!room?.locked && make('p', { className: 'warning' }, t('{0} needs a password.', room.name)),
      !!ssh && command(ssh),
      command(`linefall join ${address}${name ? ` --room ${quoted(name)}` : ''}`),
    ),
  ]);
}
