// The projector's other live rooms, small, beside the one that it is in.

import { drawBoard } from '../draw/board.js';
import { layOutRow } from '../draw/layout.js';
import { penOf, Tiles } from '../draw/tiles.js';
import { reword, t } from '../language.js';
import { Interest } from '../model/lineup.js';
import { Model } from '../model/model.js';
import { liveStatus } from '../model/status.js';
import { countPlayers, hasMatchPoint } from '../model/words.js';
import { byId, fill, make, nameTag, setText, show, withVariables } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {About, Diff, LiveRoom} from '../net/protocol.js' */

const UP_NEXT_SHOWN = 3;

/** The wall's columns, and its width in hundredths of the screen, for up to so many rooms. */
const SHAPES = [
  { most: 2, columns: 1, width: 27 },
  { most: 6, columns: 2, width: 38 },
  { most: 9, columns: 3, width: 48 },
  { most: Infinity, columns: 4, width: 52 },
];

/**
 * No boards come between rounds, so the last ones stay.
 * @param {LiveRoom} live
 * @param {LiveRoom[]} before
 */
function withLastBoards(live, before) {
  if (live.boards?.length || live.room.match === undefined) return live;
  return { ...live, boards: before.find(({ room }) => room.match === live.room.match)?.boards };
}

/** The players' names and wins, in the order of their boards. @param {LiveRoom} live */
function scoresOf({ room: { scores = [] }, boards }) {
  const winsOf = (/** @type {string} */ name) => scores.find((it) => it.name === name)?.wins ?? 0;
  return boards?.length ? boards.map(({ name = '' }) => ({ name, wins: winsOf(name) })) : scores;
}

/** @param {LiveRoom} live */
function captionOf({ room, winner }) {
  const { scores = [], first_to: firstTo = 1 } = room;
  if (winner) return { text: t('{0} wins', winner), className: 'winner' };
  if (room.state === 'waiting') return { text: t('Waiting'), className: '' };
  if (scores.some(({ wins }) => hasMatchPoint(wins, firstTo)))
    return { text: t('match point'), className: 'point' };
  return {
    text: room.stage ? reword(room.stage) : `${room.name} · ${countPlayers(room.players)}`,
    className: '',
  };
}

/** @param {About} about @param {LiveRoom} live */
function tile(about, live) {
  const { text, className } = captionOf(live);
  const scores = scoresOf(live);
  const hasScore = scores.length === 2 && (live.room.first_to ?? 1) > 1;
  const [left, right] = scores.map(({ wins }) => hasScore && make('strong', {}, String(wins)));
  const caption = make('h3', {}, left, make('span', {}, text), right);
  const names = make('p', {}, ...scores.map(({ name }) => nameTag(name)));
  const status = !live.winner && make('small', {}, liveStatus(about, live));
  return make('li', { className }, caption, make('canvas'), status, names);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Diff[]} boards
 * @param {About} about
 * @param {Tiles} tiles
 */
function paint(canvas, boards, about, tiles) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const model = new Model(about);
  model.take({ type: 'frame', tick: 0, boards }, 0);
  const slots = layOutRow(boards.length, canvas);
  const view = {
    pen: penOf(canvas),
    tiles,
    model,
    ghost: false,
    interest: Interest.IN_PLAY,
    ticks: 0,
  };
  [...model.boards.values()].forEach((board, at) => drawBoard({ ...view, board, slot: slots[at] }));
}

/** @param {App} app @returns {Part} */
export function matchWall(app) {
  const { model, preferences } = app;
  const wall = byId('wall');
  let tiles = new Tiles(preferences.colorblind);
  let frameRequest = 0;
  /** @type {LiveRoom[]} */
  let rooms = [];

  const draw = () => {
    if (app.screen !== 'game' || !app.followsCrowd) return;
    const { room, about } = model;
    const others = rooms.filter((live) => live.room.name !== room?.name);
    const { columns, width } = SHAPES.find(({ most }) => others.length <= most) ?? SHAPES[0];
    show('wall', others.length);
    withVariables(wall, { columns, width, rows: Math.ceil(others.length / columns) });
    fill(
      'wall',
      others.map((live) => [captionOf(live), scoresOf(live), liveStatus(about, live)]),
      () => others.map((live) => tile(about, live)),
    );
    if (tiles.colorblind !== preferences.colorblind) tiles = new Tiles(preferences.colorblind);
    wall.querySelectorAll('canvas').forEach((canvas, at) => {
      const { boards } = others[at];
      if (boards?.length) paint(canvas, boards, about, tiles);
    });
  };
  const drawSoon = () => {
    cancelAnimationFrame(frameRequest);
    frameRequest = requestAnimationFrame(draw);
  };

  return {
    take(reply) {
      if (reply.type !== 'overview') return;
      rooms = reply.rooms.map((live) => withLastBoards(live, rooms));
      drawSoon();
    },
    render() {
      const { tournament } = model;
      if (!app.followsCrowd) show('wall', false);
      const next = tournament?.up_next?.slice(0, UP_NEXT_SHOWN) ?? [];
      setText('up-next', next.map(({ players }) => players.join(' – ')).join('  ·  '));
      drawSoon();
    },
  };
}
