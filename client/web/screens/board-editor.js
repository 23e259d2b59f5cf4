// Drawing a practice board. The drawing is kept as text, in the box that would hold a fumen.

import { INK, penOf, Tiles } from '../draw/tiles.js';
import { t } from '../language.js';
import { COLUMNS } from '../net/protocol.js';
import { find } from './dom.js';

const ROWS = 12;
const CELL = 48;
const EMPTY = '.';
const DRAWING = /^([.GIOTJLSZ]{10}\/)*[.GIOTJLSZ]{10}$/;

/** @param {HTMLTextAreaElement} box @returns {() => void} to call when the box has been changed */
export function boardEditor(box) {
  const canvas = find('editor-cells', HTMLCanvasElement);
  const brush = find('editor-brush', HTMLSelectElement);
  const [pen, tiles] = [penOf(canvas), new Tiles(true)];
  /** What the stroke under way lays down. */
  let ink = EMPTY;
  [canvas.width, canvas.height] = [COLUMNS * CELL, ROWS * CELL];
  brush.add(new Option(t('Grey cells, to start from'), 'G'));
  for (const kind of 'IOTJLSZ') brush.add(new Option(t('{0} cells, to build', kind), kind));

  /** From the top left. */
  const read = () => {
    const cells = DRAWING.test(box.value) ? box.value.replaceAll('/', '') : '';
    return [...cells.padStart(ROWS * COLUMNS, EMPTY)];
  };
  const draw = () => {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = INK.well;
    for (const [at, cell] of read()
      .slice(-ROWS * COLUMNS)
      .entries()) {
      const [x, y] = [(at % COLUMNS) * CELL, Math.floor(at / COLUMNS) * CELL];
      if (cell === EMPTY) pen.fillRect(x, y, CELL - 2, CELL - 2);
      else pen.drawImage(tiles.sprite(cell, CELL), x, y);
    }
  };

  /** @param {PointerEvent} event */
  const paint = ({ type, buttons, offsetX, offsetY }) => {
    const x = Math.floor((COLUMNS * offsetX) / canvas.clientWidth);
    const y = Math.floor((ROWS * offsetY) / canvas.clientHeight);
    if (!buttons || x < 0 || x >= COLUMNS || y < 0 || y >= ROWS) return;
    const cells = read();
    const at = cells.length + (y - ROWS) * COLUMNS + x;
    if (type === 'pointerdown') ink = cells[at] === brush.value ? EMPTY : brush.value;
    cells[at] = ink;
    box.value =
      cells
        .join('')
        .replace(/^(\.{10})+/, '')
        .match(/.{10}/g)
        ?.join('/') ?? '';
    box.dispatchEvent(new Event('input'));
  };
  canvas.onpointerdown = canvas.onpointermove = paint;
  return draw;
}
