// Numbers, pieces and rows as a few characters each. docs/protocol.md gives the forms.

import { COLUMNS, MalformedMessage } from './protocol.js';
/** @import {Piece, Reply} from './protocol.js' */

export const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_';
const CELLS = '.IOTJLSZG#';

/** @param {string} text @returns {Piece} */
export function unpackPiece(text) {
  const [x, y, ghost] = [...text.slice(2, 5)].map((digit) => DIGITS.indexOf(digit));
  return { shape: text.slice(0, 2), x, y, ghost };
}

/** @param {string} text @returns {[number, string][]} each row's y and cells */
function unpackRows(text) {
  if (!/^([\w-]{7})*$/.test(text)) throw new MalformedMessage('packed rows are misspelt');
  return (text.match(/.{7}/g) ?? []).map((row) => {
    const [y, ...digits] = [...row].map((digit) => DIGITS.indexOf(digit));
    const number = digits.reduce((sum, digit) => sum * DIGITS.length + digit);
    const decimal = String(number).padStart(COLUMNS, '0').slice(-COLUMNS);
    return [y, [...decimal].map((cell) => CELLS[Number(cell)]).join('')];
  });
}

/** Spells out a frame's packed boards, so that the rest of the page meets one form.
 * @param {Reply} reply */
export function unpackBoards(reply) {
  for (const board of reply.type === 'frame' ? reply.boards : []) {
    if (typeof board.rows === 'string') board.rows = unpackRows(board.rows);
    if (typeof board.piece === 'string') board.piece = unpackPiece(board.piece);
  }
  return reply;
}
