// What stands beside a large board: the held piece, the next pieces and the figures.

import { t } from '../language.js';
import { bestRun, leftToClear, ticksBehind } from '../model/race.js';
import { apm, count, gap, aPiece, pps, stopwatch, worth } from '../model/words.js';
import { COLUMNS, VISIBLE_ROWS } from '../net/protocol.js';
import { write } from './text.js';
import { INK } from './tiles.js';
/** @import {Board} from '../model/boards.js' */
/** @import {Model} from '../model/model.js' */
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
 * @param {{title: string, shapes: string[], spent?: boolean, tall?: boolean,
 *   slots?: number}} content
 * @returns {number} where the next thing may start
 */
function drawBox(view, column, top, { title, shapes, spent = false, tall = false, slots = 1 }) {
  const { pen, slot } = view;
  const { x, width, mini } = column;
  const step = (tall ? 4.8 : 2.8) * mini;
  const height = 1.15 * slot.cell + slots * step;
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

/** @typedef {{value: string, unit: string, ink?: string, large?: boolean}} Figure */

/** Our best until the first split, and from then on the gap to it. @param {Model} model @returns {Figure[]} */
function paceFigures(model) {
  const run = bestRun(model);
  const behind = ticksBehind(model);
  if (!run) return [];
  if (behind === undefined) return [{ value: stopwatch(run.best.ticks), unit: t('BEST') }];
  return [{ value: gap(behind), unit: t('PACE'), ink: behind > 0 ? INK.danger : INK.good }];
}

/** @param {Model} model @param {Board} board @returns {Figure[]} */
function keyFigures({ figures: { keys, finesse_faults: faults = 0 } }, { pieces }) {
  return [
    { value: keys ? aPiece(keys, pieces) : '–', unit: t('KEYS A PIECE') },
    { value: count(faults), unit: t('FAULTS'), ink: faults ? INK.warning : INK.text },
  ];
}

/**
 * The most telling first.
 * @param {View} view
 * @returns {Figure[]}
 */
function figuresOf({ model, board, ticks }) {
  const span = board.ended || ticks;
  const speed = { value: pps(board.pieces, span), unit: 'PPS' };
  const lines = { value: count(board.lines), unit: t('LINES') };
  const help = board.help ? [{ value: worth(board.help), unit: t('HELP'), ink: INK.good }] : [];
  if (model.mode.party) return [{ value: count(board.score), unit: t('POINTS') }, ...help, lines];
  if (model.mode.battle) {
    const attack = { value: apm(board.attack, span), unit: 'APM' };
    const charge = { value: count(board.charge ?? 0), unit: t('CHARGE'), ink: INK.warning };
    return [
      ...(board.charge ? [charge] : []),
      ...help,
      speed,
      attack,
      { value: count(board.knockouts), unit: 'KO' },
      lines,
    ];
  }
  if (!model.mode.ranked_by_time) {
    const goal = model.mode.goal_lines;
    return [
      goal ? { ...lines, value: `${board.lines}/${goal}` } : lines,
      { value: count(board.score), unit: t('SCORE') },
      speed,
      { value: count(board.level), unit: t('LEVEL') },
    ];
  }
  const isOurs = board === model.ownBoard && !model.room?.playback;
  return [
    { value: count(leftToClear(model, board)), unit: t('LEFT'), ink: INK.accent, large: true },
    { value: stopwatch(span), unit: t('TIME') },
    ...(isOurs ? [...paceFigures(model), speed, ...keyFigures(model, board)] : [speed]),
  ];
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
  const figures = figuresOf(view);
  // A large figure takes this much more, where there is a column to spare.
  const extraOf = (/** @type {Figure} */ { large }) =>
    large ? (slot.style === 'wide' ? 0.9 : 0.3) * step : 0;
  const height = () => figures.reduce((sum, figure) => sum + step + extraOf(figure), 0);
  while (figures.length > 0 && height() > bottom - top) figures.pop();
  let y = bottom - height();
  for (const figure of figures) {
    const { value, unit, ink = INK.text } = figure;
    const extra = extraOf(figure);
    write(pen, value, {
      ...place,
      y: y + 0.4 * step + extra / 2,
      size: 0.48 * step + extra,
      ink,
      whole: true,
    });
    y += step + extra;
    write(pen, unit, { ...place, y: y - 0.2 * step, size: 0.25 * step, ink: INK.quiet });
  }
}

/** @param {View} view */
export function drawPanels(view) {
  const { slot, board, model } = view;
  const { cell, left, top } = slot;
  const wide = slot.style === 'wide';
  const size = { width: (wide ? 3.9 : 2.9) * cell, mini: Math.ceil((wide ? 0.78 : 0.58) * cell) };
  const right = { ...size, x: left + (COLUMNS + 0.4) * cell };
  const holdColumn = wide ? { ...size, x: left - 0.8 * cell - size.width } : right;
  const hold = { title: t('HOLD'), shapes: board.hold ? [board.hold] : [], spent: board.hold_used };
  const belowHold = model.hasHold ? drawBox(view, holdColumn, top, hold) : top;
  const tall = !!model.setting('deals_any_turn');
  const slots = Math.min(Number(model.setting('previews') ?? PREVIEWS_MAX), PREVIEWS_MAX);
  const next = { title: t('NEXT'), shapes: board.next.slice(0, slots), tall, slots };
  const nextTop = wide ? top : belowHold;
  const belowNext = slots === 0 ? nextTop : drawBox(view, right, nextTop, next);
  drawFigures(view, holdColumn, wide ? belowHold : belowNext);
}
