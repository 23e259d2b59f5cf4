// Tables of moves and forecasts, as the server writes them. docs/protocol.md gives the forms.

import { DIGITS, unpackPiece } from '../net/packing.js';
import { COLUMNS, FIELD_ROWS, MalformedMessage } from '../net/protocol.js';
/** @import {About, Piece, WireForecast, WireMoves} from '../net/protocol.js' */

const NOT_TOLD = '.';
/** In the order in which a pose lists where they lead. */
const ACTIONS = ['left', 'right', 'down', 'left_wall', 'right_wall', 'floor', 'cw', 'ccw', 'flip'];
const POSE_LENGTH = 5 + ACTIONS.length;

/**
 * @typedef {Piece & {next: Map<string, number>, landing?: number}} Pose
 * @typedef {{depth: number, poses: Pose[]}} Moves
 * @typedef {{shape: string, depth: number, floors: number[], after: (number[] | null)[]}} Arrival
 * @typedef {{tables: Moves[], clears: number[], own?: Arrival, hold?: Arrival, next?: Arrival,
 *   next_hold?: Arrival}} Forecast
 */

/** @param {string} cause */
const malformed = (cause) => new MalformedMessage(`in a table of moves, ${cause}`);

/** @param {unknown} text @param {number} limit which each is below */
function readNumbers(text, limit) {
  const numbers = typeof text === 'string' ? [...text].map((digit) => DIGITS.indexOf(digit)) : [-1];
  if (numbers.some((number) => number < 0 || number >= limit))
    throw malformed('a number is out of range');
  return numbers;
}

/**
 * @param {unknown} text
 * @param {number} count of the table's poses
 * @param {About['shapes']} shapes
 * @returns {Pose}
 */
function readPose(text, count, shapes) {
  if (typeof text !== 'string' || text.length !== POSE_LENGTH)
    throw malformed(`a pose is not ${POSE_LENGTH} characters`);
  const { shape, x, y, ghost } = unpackPiece(text);
  const cells = shapes[shape];
  if (!cells) throw malformed('a pose has an unknown shape');
  const inField = (/** @type {number} */ row) =>
    cells.every(
      ([dx, dy]) => x + dx >= 0 && x + dx < COLUMNS && row + dy >= 0 && row + dy < FIELD_ROWS,
    );
  if (!inField(y) || !inField(ghost)) throw malformed('a pose lies outside the field');
  const next = new Map();
  ACTIONS.forEach((action, at) => {
    const digit = text[5 + at];
    if (digit === NOT_TOLD) return;
    if (!DIGITS.slice(0, count).includes(digit))
      throw malformed(`${action} leads to a pose that is not in the table`);
    next.set(action, DIGITS.indexOf(digit));
  });
  return { shape, x, y, ghost, next };
}

/**
 * @param {WireMoves} wire
 * @param {About['shapes']} shapes
 * @returns {Moves}
 */
export function readMoves({ depth, poses: texts, landings }, shapes) {
  if (!Array.isArray(texts) || texts.length > DIGITS.length)
    throw malformed(`the poses are not a list of at most ${DIGITS.length}`);
  if (!Number.isInteger(depth) || depth < 0 || depth >= FIELD_ROWS)
    throw malformed(`the depth is not a whole number from 0 to ${FIELD_ROWS - 1}`);
  const poses = texts.map((text) => readPose(text, texts.length, shapes));
  if (poses.some(({ y, ghost }) => y - depth < ghost))
    throw malformed('a pose would sink below its ghost');
  const numbers = readNumbers(landings ?? '', poses.length);
  return { depth, poses: poses.map((pose, at) => ({ ...pose, landing: numbers[at] })) };
}

/** @param {unknown} text @returns {Arrival | undefined} */
function readArrival(text) {
  if (text === undefined) return undefined;
  if (typeof text !== 'string') throw malformed('an arrival is not text');
  const [first, ...runs] = text.split(' ');
  const [depth, ...floors] = readNumbers(first.slice(2), FIELD_ROWS);
  const after = runs.map((run) => {
    if (run === NOT_TOLD) return null;
    const [start, ...rows] = readNumbers(run, DIGITS.length);
    return floors.map((floor, at) => rows[at - start] ?? floor);
  });
  return { shape: first.slice(0, 2), depth, floors, after };
}

/**
 * @param {WireForecast} wire
 * @param {About['shapes']} shapes
 * @returns {Forecast}
 */
export function readForecast({ tables = [], clears, own, hold, next, next_hold }, shapes) {
  if (!Array.isArray(tables)) throw malformed('the spawn tables are not a list');
  return {
    tables: tables.map((table) => readMoves(table ?? {}, shapes)),
    clears: readNumbers(clears, DIGITS.length),
    own: readArrival(own),
    hold: readArrival(hold),
    next: readArrival(next),
    next_hold: readArrival(next_hold),
  };
}

/**
 * The table of moves for a spawn table's piece over those floors.
 * @param {Moves | undefined} table
 * @param {number[] | null | undefined} floors
 * @param {number} depth
 * @returns {Moves | null} null if they are not told, or cannot be true
 */
export function movesOver(table, floors, depth) {
  if (!table || !floors) return null;
  const poses = table.poses.map((pose) => ({
    ...pose,
    ghost: pose.ghost + floors[pose.landing ?? NaN],
  }));
  return poses.every(({ y, ghost }) => y - depth >= ghost) ? { depth, poses } : null;
}
