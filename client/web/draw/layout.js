// Where boards go on the canvas. Lengths are in device pixels, and cells are whole, to stay sharp.

import { COLUMNS, VISIBLE_ROWS } from '../net/protocol.js';

/**
 * The room around a field, in cells. A wide board has panels on both sides, a slim one on the
 * right, and a bare one has none.
 */
const STYLES = {
  wide: { left: 5, right: 4.6, top: 2.1, bottom: 1.7 },
  slim: { left: 0.8, right: 3.4, top: 2.1, bottom: 1.5 },
  bare: { left: 1.1, right: 0.7, top: 1, bottom: 0.6 },
};
const LABELLED_CELL_MIN = 3.5; // in CSS pixels, as are the next two
const LABEL_MIN = 13;
const CELL_MIN = 2.5;
const EQUAL_BOARDS_MAX = 4;
const TEAM_MARGIN = 0.04; // of a team's width, on each side

/**
 * A slot is all that a board may draw on. `left` and `top` are the corner of its visible field,
 * and `label` is the height of the name below it, or 0.
 * @typedef {keyof STYLES} Style
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {style: Style, cell: number, left: number, top: number, label: number}} Slot
 */

/** @param {Style} style */
const cellsAcross = (style) => STYLES[style].left + COLUMNS + STYLES[style].right;

/** @param {Style} style */
const cellsDown = (style) => STYLES[style].top + VISIBLE_ROWS + STYLES[style].bottom;

/** @param {Style} style @param {number} width @param {number} height */
function cellFor(style, width, height) {
  return Math.max(1, Math.floor(Math.min(width / cellsAcross(style), height / cellsDown(style))));
}

/**
 * A slot at the origin.
 * @param {Style} style
 * @param {number} cell
 * @param {number} scale
 * @returns {Slot}
 */
function measure(style, cell, scale) {
  const labelled = style === 'bare' && cell >= LABELLED_CELL_MIN * scale;
  const extra = labelled ? Math.round(Math.max(LABEL_MIN * scale, 1.7 * cell)) : 0;
  return {
    style,
    cell,
    x: 0,
    y: 0,
    width: Math.floor(cellsAcross(style) * cell),
    height: Math.floor(cellsDown(style) * cell) + extra,
    left: Math.round(STYLES[style].left * cell),
    top: Math.round(STYLES[style].top * cell),
    label: style === 'bare' ? extra : Math.floor(STYLES[style].bottom * cell),
  };
}

/**
 * `count` copies of a slot in even rows, centred in the box.
 * @param {Slot} slot
 * @param {number} count
 * @param {Box} box
 * @returns {Slot[]}
 */
function grid(slot, count, box) {
  const rows = Math.ceil(count / Math.max(1, Math.floor(box.width / slot.width)));
  const columns = Math.ceil(count / rows);
  const step = Math.floor(Math.min(box.width / columns, slot.width * 1.12));
  const startX = Math.floor(box.x + (box.width - columns * step + step - slot.width) / 2);
  const startY = Math.floor(box.y + (box.height - rows * slot.height) / 2);
  return Array.from({ length: count }, (_, at) => {
    const row = Math.floor(at / columns);
    const missing = Math.max(0, (row + 1) * columns - count);
    const x = startX + Math.floor(((at % columns) + missing / 2) * step);
    const y = startY + row * slot.height;
    return { ...slot, x, y, left: x + slot.left, top: y + slot.top };
  });
}

/** @param {Slot} slot @param {number} width @param {number} height */
const capacity = (slot, width, height) =>
  Math.floor(width / slot.width) * Math.floor(height / slot.height);

/**
 * The largest bare slot of which `count` fit, or else the smallest that can be read.
 * @param {number} count
 * @param {Box} box
 * @param {number} largest
 * @param {number} scale
 */
function bareSlot(count, box, largest, scale) {
  let slot = measure('bare', largest, scale);
  while (
    slot.cell > Math.floor(CELL_MIN * scale) &&
    capacity(slot, box.width, box.height) < count
  ) {
    slot = measure('bare', slot.cell - 1, scale);
  }
  return slot;
}

/**
 * Boards of one size in a row, if they keep the share `least` of the size of one alone.
 * @param {number} count
 * @param {number} least
 * @param {Box} box
 * @param {number} scale
 */
function equalSlots(count, least, box, scale) {
  const alone = cellFor('slim', box.width, box.height);
  const cellOf = (/** @type {Style} */ style) => cellFor(style, box.width / count, box.height);
  const style = cellOf('wide') >= 0.93 * alone ? 'wide' : 'slim';
  if (cellOf(style) < least * alone) return undefined;
  return grid(measure(style, cellOf(style), scale), count, box);
}

/**
 * One large board with the rest beside it: on both sides, where there is room.
 * @param {number} others
 * @param {Box} box
 * @param {number} scale
 */
function featuredSlots(others, box, scale) {
  const style = box.width > 1.5 * box.height && others <= 48 ? 'wide' : 'slim';
  const main = measure(style, cellFor(style, 0.76 * box.width, box.height), scale);
  const sides = box.width - main.width > 0.8 * main.width && others > 1 ? 2 : 1;
  const side = { ...box, width: Math.floor((box.width - main.width) / sides) };
  const slot = bareSlot(Math.ceil(others / sides), side, Math.ceil(0.8 * main.cell), scale);
  const shown = Math.min(others, sides * capacity(slot, side.width, side.height));
  const onLeft = sides === 2 ? Math.floor(shown / 2) : 0;
  const mainX = (sides - 1) * side.width;
  return [
    ...grid(main, 1, { ...box, x: mainX, width: main.width }),
    ...grid(slot, shown - onLeft, { ...side, x: mainX + main.width }),
    ...grid(slot, onLeft, side),
  ];
}

/**
 * @param {number} count boards that want a slot. Fewer may get one.
 * @param {boolean} playing whether the first is the viewer's own
 * @param {HTMLCanvasElement} canvas
 * @param {number} scale device pixels to a CSS pixel
 * @returns {{slots: Slot[], equal: boolean}} unless `equal`, the first slot is the largest
 */
export function layOut(count, playing, { width, height }, scale) {
  const box = { x: 0, y: 0, width, height };
  const mayBeEqual = count <= (playing ? 2 : EQUAL_BOARDS_MAX);
  // A watched duel is always level, as its boards stand under their names.
  const leastOfTwo = playing ? 0.85 : 0;
  const least = count > 2 ? 0.7 : leastOfTwo;
  const equal = mayBeEqual ? equalSlots(count, least, box, scale) : undefined;
  return { slots: equal ?? featuredSlots(count - 1, box, scale), equal: !!equal };
}

/**
 * Boards of one size, with each team in a block of its own.
 * @param {number[]} sizes how many boards each team has
 * @param {HTMLCanvasElement} canvas
 * @param {number} scale
 * @returns {{slots: Slot[], equal: boolean} | undefined} nothing if they do not all fit
 */
export function layOutTeams(sizes, { width, height }, scale) {
  const share = Math.floor(width / sizes.length);
  const margin = Math.floor(share * TEAM_MARGIN);
  const box = { x: 0, y: 0, width: share - 2 * margin, height };
  const most = Math.max(...sizes);
  const slot = bareSlot(most, box, cellFor('bare', box.width, height), scale);
  if (capacity(slot, box.width, height) < most) return undefined;
  const slots = sizes.flatMap((size, at) => grid(slot, size, { ...box, x: at * share + margin }));
  return { slots, equal: true };
}

/**
 * Bare boards in one row, without names.
 * @param {number} count
 * @param {HTMLCanvasElement} canvas
 */
export function layOutRow(count, { width, height }) {
  const slot = measure('bare', cellFor('bare', width / count, height), Infinity);
  return grid(slot, count, { x: 0, y: 0, width, height });
}
