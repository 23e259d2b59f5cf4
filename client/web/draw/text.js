import { FONT } from './tiles.js';

/**
 * Draws one line, centred on (x, y). It is squeezed, and unless it must stay `whole` cut in the
 * middle, to fit `width`.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {{x: number, y: number, size: number, ink: string, width: number, outline?: string,
 *   whole?: boolean}} how
 */
export function write(pen, text, { x, y, size, ink, width, outline, whole }) {
  const letters = [...text];
  const most = Math.max(4, Math.floor(width / (0.42 * size)));
  const tail = Math.floor((most - 1) / 2);
  if (letters.length > most && !whole)
    letters.splice(most - 1 - tail, letters.length - most + 1, '…');
  const shown = letters.join('');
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
