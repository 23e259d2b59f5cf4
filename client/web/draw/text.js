import { FONT } from './tiles.js';

/**
 * Draws one line, centred on (x, y). It is squeezed, and unless it must stay `whole` cut, to fit
 * `width`.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{x: number, y: number, size: number, ink: string, width: number, outline?: string,
 *   whole?: boolean}} how
 */
export function write(pen, text, { x, y, size, ink, width, outline, whole }) {
  const letters = [...text];
  const most = Math.max(4, Math.floor(width / (0.42 * size)));
  const shown = letters.length > most && !whole ? `${letters.slice(0, most - 1).join('')}…` : text;
  pen.font = `700 ${Math.round(size)}px ${FONT}`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  if (outline) {
    pen.strokeStyle = outline;
    pen.lineWidth = size / 4;
    pen.lineJoin = 'round';
    pen.strokeText(shown, x, y, width);
  }
  pen.fillStyle = ink;
  pen.fillText(shown, x, y, width);
}
