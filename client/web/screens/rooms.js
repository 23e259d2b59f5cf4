// The list of rooms, and the form that makes one.

import { reword, t } from '../language.js';
import { countPlayers, scoreLine } from '../model/words.js';
import { fill, find, make, makePrimary, onSubmit, show } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {ListedRoom, Role} from '../net/protocol.js' */

const REFRESH_MS = 2000;

/** @param {ListedRoom} room */
function describe({ locked, mode, rules, state, held, stage, players, spectators }) {
  const game = locked
    ? [t('locked')]
    : [stage ?? mode, rules, held ? 'on hold' : state].map((it) => reword(it ?? ''));
  return [...game, countPlayers(players), t('{0} watching', spectators)].join(' · ');
}

/** @param {App} app @returns {Part} */
export function roomsScreen(app) {
  const { model, session, controls } = app;
  const name = find('room-name', HTMLInputElement);
  const password = find('room-password', HTMLInputElement);
  /** Names in the order first seen, so that no room moves from under a finger. @type {string[]} */
  let order = [];
  const refresh = () => app.screen === 'rooms' && session.send({ type: 'list_rooms' });
  const browse = (/** @type {boolean} */ browsing) => {
    app.browsing = browsing;
    app.render();
  };

  /** Enter after a password then asks for the same role. @param {Role} role */
  const prefer = (role) => makePrimary(role === 'player' ? 'room-join' : 'room-watch');

  /** @param {string} room @param {Role} role @param {string} [secret] */
  const join = (room, role, secret) => {
    app.wishedRoom = room;
    prefer(role);
    if (app.followsCrowd) session.send({ type: 'overview', wanted: true, follow: false });
    app.followsCrowd = false;
    session.join(room, role, secret);
    if (room.toLowerCase() === model.room?.name.toLowerCase()) browse(false);
  };

  /** @param {ListedRoom} room @param {Role} role @param {string} label */
  const button = (room, role, label) => {
    const onclick = () => {
      name.value = room.name;
      prefer(role);
      if (room.locked && room.name !== model.room?.name) password.focus();
      else join(room.name, role);
    };
    const className = role === 'player' ? 'personal' : '';
    return make(
      'button',
      { id: `${role}-${room.name}`, ariaLabel: `${label} ${room.name}`, className, onclick },
      label,
    );
  };

  /** @param {ListedRoom} room */
  const row = (room) => {
    const isOurs = room.name === model.room?.name && !!model.me;
    const hasSeat = room.match === undefined && (isOurs || room.players !== room.max_players);
    const words = make(
      'div',
      {},
      make('strong', {}, room.name),
      make('p', {}, scoreLine(room.scores ?? [])),
      make('p', { className: 'quiet' }, describe(room)),
    );
    return make(
      'li',
      {},
      words,
      hasSeat && button(room, 'player', t('Join')),
      button(room, 'spectator', t('Watch')),
    );
  };

  onSubmit('room-form', (id) => {
    join(
      name.value.trim(),
      app.isProjector || id === 'room-watch' ? 'spectator' : 'player',
      password.value,
    );
    password.value = '';
  });
  controls.commands.rooms = () => browse(true);
  controls.commands.back = () => browse(false);
  setInterval(refresh, REFRESH_MS);

  return {
    enter() {
      order = [];
      prefer(model.room ? 'player' : session.visit.role);
      refresh();
    },
    take(reply) {
      if (reply.type === 'rooms')
        order = [...new Set([...order, ...reply.rooms.map((room) => room.name)])];
      if (reply.type === 'error' && reply.request === 'join') name.value ||= app.wishedRoom;
    },
    render() {
      if (app.screen !== 'rooms') return;
      const rooms = [...(model.rooms ?? [])].sort(
        (a, b) => order.indexOf(a.name) - order.indexOf(b.name),
      );
      show('rooms-back', model.room || app.followsCrowd);
      fill('room-list', rooms, () =>
        rooms.length > 0
          ? rooms.map(row)
          : [make('li', { className: 'quiet' }, t('No rooms yet.'))],
      );
    },
  };
}
