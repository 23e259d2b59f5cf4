// Boards, as the server's diffs describe them.

import { FIELD_ROWS } from '../net/protocol.js';
/** @import {BoardFields, Diff, GameEvent, Hint, Piece} from '../net/protocol.js' */

const EMPTY_ROW = '..........';
const DANGER_HEIGHT = 16;
/** What a full board may leave out. */
const UNLESS_TOLD = {
  help: 0,
  team_score: 0,
  health: 0,
  health_max: 0,
  rescuer: 0,
  surprise: 'none',
  resting: false,
};

/**
 * `version` grows with each change. The times are on the clock of performance.now().
 * While our own board shows what we predict, `told` is what the server said in its place.
 * @typedef {Pick<Board, 'rows' | 'piece' | 'next' | 'hold' | 'hold_used' | 'pieces'>} Play
 * @typedef {BoardFields & {id: number, rows: string[], height: number, version: number,
 *   told: Play | null, hint?: Hint,
 *   stoppedAt: number, attackedAt: number, attackRows: number, attackedUsAt: number}} Board
 * @typedef {Map<number, Board>} Boards
 */

/** @param {number} id @returns {Board} */
export function emptyBoard(id) {
  return {
    id,
    name: '',
    team: 0,
    rows: Array(FIELD_ROWS).fill(EMPTY_ROW),
    height: 0,
    piece: null,
    told: null,
    next: [],
    hold: null,
    hold_used: false,
    pending: 0,
    ripe: 0,
    score: 0,
    lines: 0,
    level: 1,
    pieces: 0,
    attack: 0,
    knockouts: 0,
    alive: true,
    place: 0,
    ended: 0,
    target: null,
    target_mode: '',
    ...UNLESS_TOLD,
    version: 0,
    stoppedAt: -Infinity,
    attackedAt: -Infinity,
    attackRows: 0,
    attackedUsAt: -Infinity,
  };
}

/** @param {Board} board @param {Partial<Board>} fields */
export function change(board, fields) {
  Object.assign(board, fields);
  board.height = board.rows.findLastIndex((row) => row !== EMPTY_ROW) + 1;
  board.version++;
}

/**
 * The rows with a piece written in at its ghost, and without those that `clears` names.
 * @param {string[]} rows
 * @param {Piece} piece
 * @param {number[][]} offsets of its cells
 * @param {number} clears bit n for the row n above its lowest cell
 */
export function lockedRows(rows, { shape, x, ghost }, offsets, clears) {
  const cells = rows.map((row) => [...row]);
  for (const [dx, dy] of offsets) cells[ghost + dy][x + dx] = shape[0];
  const bottom = ghost + Math.min(...offsets.map(([, dy]) => dy));
  const kept = cells.filter(
    (_, y) => y < bottom || Math.floor(clears / 2 ** (y - bottom)) % 2 === 0,
  );
  return rows.map((_, y) => kept[y]?.join('') ?? EMPTY_ROW);
}

/** @param {Boards} boards @param {Diff} diff @param {number} now */
export function applyDiff(boards, diff, now) {
  const { full, rows = [], ...fields } = diff;
  const known = boards.get(diff.id);
  const board = known ?? emptyBoard(diff.id);
  const wasInPlay = known && inPlay(known);
  if (full) board.rows.fill(EMPTY_ROW);
  for (const [y, cells] of rows) {
    if (y >= 0 && y < FIELD_ROWS) board.rows[y] = cells;
  }
  change(board, full ? { ...UNLESS_TOLD, ...fields } : fields);
  if (wasInPlay && !inPlay(board)) board.stoppedAt = now;
  boards.set(board.id, board);
}

/** @param {Boards} boards @param {GameEvent} event @param {number} self @param {number} now */
export function noteAttack(boards, event, self, now) {
  if (event.event !== 'attack') return;
  const attacker = boards.get(event.from);
  if (!attacker) return;
  attacker.attackedAt = now;
  attacker.attackRows = event.rows;
  if (event.to === self) attacker.attackedUsAt = now;
}

/** @param {Board} board */
export function inPlay(board) {
  return board.alive && !board.ended;
}

/** @param {Board} board */
export function inDanger(board) {
  return inPlay(board) && board.height + board.pending >= DANGER_HEIGHT;
}
