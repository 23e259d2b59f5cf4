// One board: its field, garbage meter and name.

import { t } from '../language.js';
import { inDanger, inPlay } from '../model/boards.js';
import { Interest } from '../model/lineup.js';
import { ordinal, say, sentence, worth } from '../model/words.js';
import { COLUMNS, VISIBLE_ROWS } from '../net/protocol.js';
import { drawPanels } from './panels.js';
import { write } from './text.js';
import { INK, TEAM_INKS } from './tiles.js';
/** @import {Board} from '../model/boards.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Slot} from './layout.js' */
/** @import {Tiles} from './tiles.js' */

const SPRITE_CELL_MIN = 9; // smaller cells are plain bars, which are much faster to draw

/**
 * All that is needed to draw one board.
 * @typedef {{pen: CanvasRenderingContext2D, tiles: Tiles, model: Model, board: Board, slot: Slot,
 *   ghost: boolean, interest: number, ticks: number}} View
 */

/** @type {Record<number, {ink: string, sign: string} | undefined>} */
const BADGES = {
  [Interest.TARGET]: { ink: INK.accent, sign: '► ' },
  [Interest.ATTACKER]: { ink: INK.warning, sign: '◆ ' },
};

/**
 * The top of row `y` on the canvas.
 * @param {Slot} slot
 * @param {number} y
 */
export function rowTop(slot, y) {
  return slot.top + (VISIBLE_ROWS - 1 - y) * slot.cell;
}

/** How many rows fit in the slot, counting those above the field. @param {Slot} slot */
function rowsShown(slot) {
  return VISIBLE_ROWS + Math.floor((slot.top - slot.y) / slot.cell);
}

/** @param {View} view */
function drawWell({ pen, slot, board, interest }) {
  const { left, top, cell } = slot;
  const [width, height] = [COLUMNS * cell, VISIBLE_ROWS * cell];
  const badge = BADGES[interest];
  const edge = badge ? Math.ceil(cell / 5) : Math.max(1, Math.round(cell / 11));
  const calm = board.team ? TEAM_INKS[board.team] : INK.border;
  pen.fillStyle = badge?.ink ?? (inDanger(board) ? INK.danger : calm);
  pen.fillRect(left - edge, top - edge, width + 2 * edge, height + 2 * edge);
  pen.fillStyle = inDanger(board) ? '#1f0d12' : INK.well;
  pen.fillRect(left, top, width, height);
  if (cell < SPRITE_CELL_MIN) return;
  pen.fillStyle = INK.grid;
  for (let x = 1; x < COLUMNS; x++) pen.fillRect(left + x * cell - 1, top, 1, height);
  for (let y = 1; y < VISIBLE_ROWS; y++) pen.fillRect(left, top + y * cell - 1, width, 1);
}

/**
 * Draws `length` cells of one kind, from (x, y) rightward.
 * @param {View} view
 * @param {string} letter
 * @param {number} x
 * @param {number} y
 */
function drawRun({ pen, tiles, slot }, letter, x, y, length = 1) {
  const { left, cell } = slot;
  if (cell < SPRITE_CELL_MIN) {
    pen.fillStyle = tiles.color(letter);
    pen.fillRect(left + x * cell, rowTop(slot, y), length * cell, cell > 4 ? cell - 1 : cell);
    return;
  }
  const sprite = tiles.sprite(letter, cell);
  for (let at = x; at < x + length; at++) pen.drawImage(sprite, left + at * cell, rowTop(slot, y));
}

/** @param {View} view */
function drawStack(view) {
  const { board, slot } = view;
  const height = Math.min(board.height, rowsShown(slot));
  for (let y = 0; y < height; y++) {
    const row = board.rows[y];
    let start = 0;
    for (let x = 1; x <= COLUMNS; x++) {
      if (row[x] === row[start]) continue;
      if (row[start] !== '.') drawRun(view, row[start], start, y, x - start);
      start = x;
    }
  }
}

/** @param {View} view */
function drawPiece(view) {
  const { pen, tiles, slot, board, model } = view;
  if (!board.piece || !inPlay(board)) return;
  const { shape, x, y, ghost } = board.piece;
  const offsets = model.about.shapes[shape] ?? [];
  const fitting = (/** @type {number} */ row) =>
    offsets.filter(([, dy]) => row + dy < rowsShown(slot));
  if (view.ghost && slot.cell >= SPRITE_CELL_MIN) {
    const line = Math.max(1, Math.round(slot.cell / 14));
    const side = slot.cell - 3 * line;
    pen.strokeStyle = `${tiles.color(shape[0])}b0`;
    pen.fillStyle = `${tiles.color(shape[0])}28`;
    pen.lineWidth = line;
    pen.beginPath();
    for (const [dx, dy] of fitting(ghost)) {
      const left = slot.left + (x + dx) * slot.cell;
      pen.roundRect(left + line, rowTop(slot, ghost + dy) + line, side, side, line);
    }
    pen.fill();
    pen.stroke();
  }
  for (const [dx, dy] of fitting(y)) drawRun(view, shape[0], x + dx, y + dy);
}

/** The guide's shape: a faint cell with its kind's letter. @param {View} view */
function drawOutline({ pen, tiles, slot, board, model: { guide } }) {
  const { left, cell } = slot;
  for (const [y, row] of (guide?.id === board.id ? (guide.outline ?? []) : []).entries()) {
    for (const [x, letter] of [...row].entries()) {
      if (letter === '.' || y >= rowsShown(slot) || board.rows[y][x] !== '.') continue;
      const ink = tiles.color(letter);
      pen.fillStyle = `${ink}${letter === board.piece?.shape[0] ? '58' : '20'}`;
      pen.fillRect(left + x * cell, rowTop(slot, y), cell - 1, cell - 1);
      write(pen, letter, {
        x: left + (x + 0.5) * cell,
        y: rowTop(slot, y) + cell / 2,
        size: 0.65 * cell,
        width: cell,
        ink,
      });
    }
  }
}

/** A ring in each cell, which shows inside the ghost's outline. @param {View} view */
function drawHint({ pen, slot, board: { hint } }) {
  if (!hint?.cells) return;
  const { left, cell } = slot;
  pen.strokeStyle = INK.text;
  pen.lineWidth = Math.max(1, cell / 8);
  for (const { x, y } of hint.cells.filter(({ y }) => y < rowsShown(slot))) {
    pen.beginPath();
    pen.arc(left + (x + 0.5) * cell, rowTop(slot, y) + cell / 2, cell / 4, 0, 2 * Math.PI);
    pen.stroke();
  }
  const advice = hint.hold ? t('HOLD FIRST') : hint.spin !== 'none' && t('SPIN IT IN');
  const place = { x: left + (COLUMNS * cell) / 2, y: rowTop(slot, 14), width: 9 * cell };
  if (advice) write(pen, advice, { ...place, size: cell, ink: INK.accent, outline: INK.well });
}

/** The ripe part is red, and wider too for those who cannot tell. @param {View} view */
function drawMeter({ pen, slot, board }) {
  if (!board.pending || !inPlay(board)) return;
  const bar = (
    /** @type {number} */ rows,
    /** @type {number} */ cells,
    /** @type {string} */ ink,
  ) => {
    const shown = Math.min(rows, VISIBLE_ROWS);
    const width = Math.ceil(cells * slot.cell);
    const right = slot.left - Math.ceil(slot.cell / 6);
    pen.fillStyle = ink;
    pen.fillRect(right - width, rowTop(slot, shown - 1), width, shown * slot.cell);
  };
  bar(board.pending, 0.3, INK.warning);
  bar(board.ripe, 0.48, INK.danger);
}

/**
 * What is written across a board that is not simply in play.
 * @param {Model} model
 * @param {Board} board
 */
export function statusOf(model, board) {
  const player = model.players.get(board.id);
  if (model.result?.winners.includes(board.id)) return t('WINNER');
  if (!board.alive) return board.place && model.boards.size > 1 ? ordinal(board.place) : t('OUT');
  if (model.result) return '';
  if (board.ended) return t('FINISHED');
  if (board.resting) return sentence(model.about, 'back_soon');
  const wait = player?.wait_ms === undefined ? '' : ` ${model.secondsLeftOf(player.wait_ms)}`;
  if (player && !player.connected) return t('OFFLINE') + wait;
  return player?.lagging ? t('LAGGING') + wait : '';
}

/** The surprise that a board has, or its rescue: above the name of any clear. @param {View} view */
function drawPartyNews({ pen, slot, board, model }) {
  const { about, boards, ownBoard } = model;
  const rescuer = board === ownBoard && boards.get(board.rescuer)?.name;
  const text =
    sentence(about, `surprise_${board.surprise}`) ||
    (rescuer && say(about, { reason: 'dug_out_by', args: [rescuer], message: '' }));
  if (!text || slot.cell < SPRITE_CELL_MIN || !inPlay(board)) return;
  const place = {
    x: slot.left + (COLUMNS * slot.cell) / 2,
    y: rowTop(slot, 18),
    width: 9 * slot.cell,
  };
  write(pen, text, { ...place, size: slot.cell, ink: INK.good, outline: INK.well });
}

/** @param {View} view */
function drawWords({ pen, slot, board, model, interest }) {
  const x = slot.left + (COLUMNS * slot.cell) / 2;
  const status = statusOf(model, board);
  if (status) {
    const ink = board.alive ? INK.warning : INK.text;
    const size = slot.cell * (status.length > 5 ? 1.9 : 3.2);
    write(pen, status, {
      x,
      y: rowTop(slot, 11),
      size,
      ink,
      width: 9 * slot.cell,
      outline: INK.well,
    });
  }
  if (!slot.label) return;
  const badge = BADGES[interest];
  const wins = (model.room?.settings.first_to ?? 1) > 1 && model.players.get(board.id)?.wins;
  const team = board.team ? `${board.team}:` : '';
  const plain = board.alive ? (TEAM_INKS[board.team] ?? INK.text) : INK.quiet;
  const marks = (board.help ? ` ${worth(board.help)}` : '') + (wins ? ` ★${wins}` : '');
  const name = board.health_max ? t(board.name) : board.name;
  write(pen, `${badge?.sign ?? ''}${team}${name}${marks}`, {
    x,
    y: rowTop(slot, -1) + 0.6 * slot.label,
    size: slot.label * (slot.style === 'bare' ? 0.76 : 0.6),
    ink: badge?.ink ?? plain,
    width: (COLUMNS + 1) * slot.cell,
  });
}

/** Replaces all that the slot showed. @param {View} view */
export function drawBoard(view) {
  const { pen, slot, board } = view;
  pen.clearRect(slot.x, slot.y, slot.width, slot.height);
  drawWell(view);
  pen.globalAlpha = board.alive ? 1 : 0.22;
  drawStack(view);
  pen.globalAlpha = 1;
  drawOutline(view);
  drawPiece(view);
  drawHint(view);
  drawMeter(view);
  if (slot.style !== 'bare') drawPanels(view);
  drawPartyNews(view);
  drawWords(view);
}
