// What stands beside a large board: the held piece, the next pieces and the figures.

import { apm, count, pps } from '../model/words.js';
import { COLUMNS, VISIBLE_ROWS } from '../net/protocol.js';
import { write } from './text.js';
import { INK } from './tiles.js';
/** @import {View} from './board.js' */

const PREVIEWS_MAX = 5;

/**
 * A strip beside the field. `mini` is the size of a cell in it.
 * @typedef {{x: number, width: number, mini: number}} Column
 */

/**
 * @param {View} view
 * @param {Column} column
 * @param {string} shape
 * @param {number} middle
 * @param {boolean} spent
 */
function drawShape({ pen, tiles, model }, { x, width, mini }, shape, middle, spent) {
  const offsets = model.about.shapes[shape] ?? [];
  const centre = (/** @type {number[]} */ values) =>
    (Math.min(...values) + Math.max(...values)) / 2;
  const left = Math.round(x + width / 2 - (centre(offsets.map(([dx]) => dx)) + 0.5) * mini);
  const top = Math.round(middle + (centre(offsets.map(([, dy]) => dy)) - 0.5) * mini);
  const sprite = tiles.sprite(spent ? '#' : shape[0], mini);
  for (const [dx, dy] of offsets) pen.drawImage(sprite, left + dx * mini, top - dy * mini);
}

/**
 * @param {View} view
 * @param {Column} column
 * @param {number} top
 * @param {{title: string, shapes: string[], spent?: boolean, tall?: boolean}} content
 * @returns {number} where the next thing may start
 */
function drawBox(view, column, top, { title, shapes, spent = false, tall = false }) {
  const { pen, slot } = view;
  const { x, width, mini } = column;
  const step = (tall ? 4.8 : 2.8) * mini;
  const height = 1.15 * slot.cell + Math.max(1, shapes.length) * step;
  pen.fillStyle = INK.panel;
  pen.beginPath();
  pen.roundRect(x, top, width, height, 0.3 * slot.cell);
  pen.fill();
  write(pen, title, {
    x: x + width / 2,
    y: top + 0.6 * slot.cell,
    size: 0.55 * slot.cell,
    ink: INK.quiet,
    width,
  });
  shapes.forEach((shape, at) =>
    drawShape(view, column, shape, top + slot.cell + (at + 0.5) * step, spent),
  );
  return top + height + 0.3 * slot.cell;
}

/**
 * The most telling first.
 * @param {View} view
 * @returns {[string, string][]}
 */
function figuresOf({ model, board, ticks }) {
  const span = board.ended || ticks;
  const { battle, goal_lines: goal } = model.mode;
  /** @type {[string, string]} */
  const speed = [pps(board.pieces, span), 'PPS'];
  if (battle) {
    return [
      speed,
      [apm(board.attack, span), 'APM'],
      [count(board.knockouts), 'KO'],
      [count(board.lines), 'LINES'],
    ];
  }
  const lines = goal ? `${board.lines}/${goal}` : count(board.lines);
  return [[lines, 'LINES'], [count(board.score), 'SCORE'], speed, [count(board.level), 'LEVEL']];
}

/**
 * As many as fit between `top` and the foot of the field.
 * @param {View} view
 * @param {Column} column
 * @param {number} top
 */
function drawFigures(view, column, top) {
  const { pen, slot } = view;
  const step = (slot.style === 'wide' ? 2.2 : 1.9) * slot.cell;
  const bottom = slot.top + VISIBLE_ROWS * slot.cell;
  const place = { x: column.x + column.width / 2, width: column.width };
  const figures = figuresOf(view).slice(0, Math.floor((bottom - top) / step));
  figures.forEach(([value, unit], at) => {
    const y = bottom - (figures.length - at) * step;
    write(pen, value, { ...place, y: y + 0.4 * step, size: 0.48 * step, ink: INK.text });
    write(pen, unit, { ...place, y: y + 0.8 * step, size: 0.25 * step, ink: INK.quiet });
  });
}

/** @param {View} view */
export function drawPanels(view) {
  const { slot, board, model } = view;
  const { cell, left, top } = slot;
  const wide = slot.style === 'wide';
  const size = { width: (wide ? 3.9 : 2.9) * cell, mini: Math.ceil((wide ? 0.78 : 0.58) * cell) };
  const right = { ...size, x: left + (COLUMNS + 0.4) * cell };
  const holdColumn = wide ? { ...size, x: left - 0.8 * cell - size.width } : right;
  const hold = { title: 'HOLD', shapes: board.hold ? [board.hold] : [], spent: board.hold_used };
  const belowHold = model.hasHold ? drawBox(view, holdColumn, top, hold) : top;
  // A lone preview has room to stand upright, as some rule sets deal it.
  const next = {
    title: 'NEXT',
    shapes: board.next.slice(0, PREVIEWS_MAX),
    tall: board.next.length === 1,
  };
  const belowNext = drawBox(view, right, wide ? top : belowHold, next);
  drawFigures(view, holdColumn, wide ? belowHold : belowNext);
}
