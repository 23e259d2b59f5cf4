import { t } from '../language.js';
import { COLUMNS, VISIBLE_ROWS } from '../net/protocol.js';
import { rowTop } from './board.js';
import { write } from './text.js';
import { INK, penOf } from './tiles.js';
/** @import {Clear, GameEvent} from '../net/protocol.js' */
/** @import {Slot} from './layout.js' */

const EFFECTS_MAX = 60;
const CLEAR_NAMES = ['', t('SINGLE'), t('DOUBLE'), t('TRIPLE'), t('QUAD')];
const SPARK_INKS = [INK.accent, INK.warning, INK.special, INK.good, INK.text];

/**
 * Draws one moment of an effect. `age` runs from 0 to 1.
 * @typedef {(pen: CanvasRenderingContext2D, age: number) => void} Painter
 */

/** @param {Slot} slot */
const middleOf = (slot) => ({ x: slot.left + (COLUMNS * slot.cell) / 2, y: rowTop(slot, 9) });

/** @param {Slot} slot @param {number[]} rows @param {string} ink @returns {Painter} */
function flash(slot, rows, ink) {
  return (pen, age) => {
    pen.globalAlpha = 0.7 * (1 - age);
    pen.fillStyle = ink;
    for (const y of rows) pen.fillRect(slot.left, rowTop(slot, y), COLUMNS * slot.cell, slot.cell);
  };
}

/** @param {Slot} slot @param {number[]} rows @returns {Painter} */
function sparks(slot, rows) {
  const { cell } = slot;
  const all = rows.flatMap((y) =>
    Array.from({ length: COLUMNS }, (_, x) => ({
      x: slot.left + (x + 0.5) * cell,
      y: rowTop(slot, y),
      dx: (x - 5 + Math.random()) * 0.6 * cell,
      dy: -4 * cell * Math.random(),
    })),
  );
  return (pen, age) => {
    const size = 0.36 * cell * (1 - age);
    all.forEach(({ x, y, dx, dy }, at) => {
      pen.fillStyle = SPARK_INKS[at % SPARK_INKS.length];
      pen.fillRect(x + dx * age, y + dy * age + 4 * cell * age * age, size, size);
    });
  };
}

/**
 * A comet on an arc from one board to another.
 * @param {Slot} from
 * @param {Slot} to
 * @param {number} rows
 * @param {string} ink
 * @returns {Painter}
 */
function comet(from, to, rows, ink) {
  const [start, end] = [middleOf(from), middleOf(to)];
  const radius = Math.max(from.cell, to.cell) * (0.2 + 0.04 * Math.min(rows, 8));
  const lift = Math.abs(end.x - start.x) * 0.7;
  const tail = 14;
  return (pen, age) => {
    pen.fillStyle = ink;
    for (let back = 0; back < tail && age > back * 0.012; back++) {
      const part = age - back * 0.012;
      const x = start.x + (end.x - start.x) * part;
      const y = start.y + (end.y - start.y) * part - lift * part * (1 - part);
      pen.globalAlpha = 1 - back / tail;
      pen.beginPath();
      pen.arc(x, y, radius * pen.globalAlpha, 0, 2 * Math.PI);
      pen.fill();
    }
  };
}

/**
 * @param {Slot} slot
 * @param {[string, string][]} lines text and ink
 * @param {boolean} moving
 * @returns {Painter}
 */
function callout(slot, lines, moving) {
  const { cell } = slot;
  const style = { x: middleOf(slot).x, size: 1.15 * cell, width: 9 * cell, outline: INK.well };
  return (pen, age) => {
    const top = rowTop(slot, 16) - (moving ? age * cell : 0);
    if (moving) pen.globalAlpha = Math.min(0.9, 3 * (1 - age));
    lines.forEach(([text, ink], at) =>
      write(pen, text, { ...style, y: top + 1.3 * at * cell, ink }),
    );
  };
}

/** A plain single is not worth covering the field for. @param {Clear} clear */
function wordsFor(clear) {
  const {
    lines,
    spin,
    piece = 'T',
    b2b,
    b2b_count: streak = 1,
    combo,
    all_clear: allClear,
  } = clear;
  /** @type {[string, string][]} */
  const words = [];
  if (spin !== 'none')
    words.push([spin === 'mini' && piece === 'T' ? 'T-MINI' : `${piece}-SPIN`, INK.special]);
  if (lines > (words.length ? 0 : 1))
    words.push([CLEAR_NAMES[lines] ?? '', lines > 3 ? INK.accent : INK.text]);
  if (b2b) words.push([`B2B ×${streak}`, INK.warning]);
  if (combo > 0) words.push([t('COMBO {0}', combo), INK.good]);
  if (allClear) words.push([t('PERFECT CLEAR'), INK.warning]);
  return words;
}

/** @param {number} count */
const lowestRows = (count) => [...Array(Math.min(count, VISIBLE_ROWS)).keys()];

/** Short effects, on a canvas of their own so that the boards below need no repainting. */
export class Effects {
  /** Without motion, only the words are shown, and they stand still. */
  moving = true;
  /** @type {{paint: Painter, start: number, ms: number, key: string}[]} */
  #running = [];
  #dirty = false;
  #pen;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#pen = penOf(canvas);
  }

  /**
   * @param {GameEvent} event
   * @param {(id: number | null) => Slot | undefined} slotOf
   * @param {number} self
   */
  show(event, slotOf, self) {
    if (event.event === 'attack') {
      const [from, to] = [slotOf(event.from), slotOf(event.to)];
      const ink = event.to === self ? INK.danger : INK.warning;
      if (from && to) this.#animate(comet(from, to, event.rows, ink), 450);
      return;
    }
    const slot = slotOf(event.id);
    const isBuried = event.event === 'out' || event.event === 'wipe';
    if (isBuried) this.#say(slotOf(event.by ?? null), [[t('KNOCKOUT'), INK.danger]]);
    if (!slot) return;
    if (isBuried) this.#animate(flash(slot, lowestRows(VISIBLE_ROWS), INK.danger), 500);
    if (event.event === 'garbage')
      this.#animate(flash(slot, lowestRows(event.rows), INK.danger), 300);
    if (event.event === 'clear') {
      const rows = lowestRows(VISIBLE_ROWS).filter((y) => ((event.cleared ?? 0) >> y) & 1);
      this.#animate(flash(slot, rows, INK.text), 220);
      if (slot.style !== 'bare') this.#animate(sparks(slot, rows), 550);
      this.#say(slot, wordsFor(event));
    }
  }

  /** Says that keys of ours were discarded. @param {Slot | undefined} slot */
  showTooLate(slot) {
    this.#say(slot, [[t('TOO LATE'), INK.warning]]);
  }

  clear() {
    this.#running = [];
  }

  /** @param {number} now */
  draw(now) {
    const pen = this.#pen;
    if (this.#dirty) pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.#running = this.#running.filter(({ start, ms }) => now - start < ms);
    this.#dirty = this.#running.length > 0;
    // An empty layer would still cost time to lay over the boards.
    if (pen.canvas.hidden === this.#dirty) pen.canvas.hidden = !this.#dirty;
    for (const { paint, start, ms } of this.#running) {
      pen.globalAlpha = 1;
      paint(pen, Math.max(0, now - start) / ms);
    }
  }

  /** @param {Painter} paint @param {number} ms */
  #animate(paint, ms) {
    if (this.moving) this.#add(paint, ms, '');
  }

  /**
   * Replaces the words on that board.
   * @param {Slot | undefined} slot
   * @param {[string, string][]} lines
   */
  #say(slot, lines) {
    if (!slot?.label || slot.cell < 10 || lines.length === 0) return;
    const key = `${slot.x},${slot.y}`;
    this.#running = this.#running.filter((effect) => effect.key !== key);
    this.#add(callout(slot, lines, this.moving), 1100, key);
  }

  /** @param {Painter} paint @param {number} ms @param {string} key */
  #add(paint, ms, key) {
    if (this.#running.push({ paint, ms, key, start: performance.now() }) > EFFECTS_MAX)
      this.#running.shift();
  }
}
