import { DIGITS, unpackPiece } from '../net/packing.js';
import { COLUMNS, FIELD_ROWS, MalformedMessage } from '../net/protocol.js';
/** @import {About, Frame, Piece} from '../net/protocol.js' */

const NOT_TOLD = '.';
/** In the order in which a pose lists where they lead. */
const ACTIONS = ['left', 'right', 'down', 'left_wall', 'right_wall', 'floor', 'cw', 'ccw', 'flip'];
const POSE_LENGTH = 5 + ACTIONS.length;

/**
 * @typedef {Piece & {next: Map<string, number>}} Pose
 * @typedef {{depth: number, poses: Pose[]}} Moves
 */

/** @param {string} cause */
const malformed = (cause) => new MalformedMessage(`in a table of moves, ${cause}`);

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
 * @param {{depth: number, poses: unknown}} wire
 * @param {About['shapes']} shapes
 * @returns {Moves}
 */
function readMoves({ depth, poses: texts }, shapes) {
  if (!Array.isArray(texts) || texts.length > DIGITS.length)
    throw malformed(`the poses are not a list of at most ${DIGITS.length}`);
  if (!Number.isInteger(depth) || depth < 0 || depth >= FIELD_ROWS)
    throw malformed(`the depth is not a whole number from 0 to ${FIELD_ROWS - 1}`);
  const poses = texts.map((text) => readPose(text, texts.length, shapes));
  if (poses.some(({ y, ghost }) => y - depth < ghost))
    throw malformed('a pose would sink below its ghost');
  return { depth, poses };
}

/**
 * Our own piece as it will be once the server has answered our inputs. It holds no rule: each
 * unanswered input is looked up in the server's table of moves.
 */
export class Prediction {
  /** @type {Moves} */
  #moves = { depth: 0, poses: [] };
  /** Oldest first. One without an action is not to be drawn. @type {{seq: number, action: string}[]} */
  #inputs = [];
  /** We have let the piece lock, so further inputs will most likely come too late. */
  #locking = false;

  /** @param {number} seq @param {string} action */
  addInput(seq, action) {
    this.#inputs.push({ seq, action: this.#locking ? '' : action });
  }

  /**
   * Throws a MalformedMessage for a bad table.
   * @param {Frame} frame
   * @param {number} self
   * @param {About['shapes']} shapes
   */
  takeFrame({ ack, boards, steering }, self, shapes) {
    const moves = steering?.moves ?? null;
    if (moves !== null) this.#moves = readMoves(moves, shapes);
    if (ack !== undefined) this.#inputs = this.#inputs.filter(({ seq }) => seq > ack);
    if (steering?.locked) this.#inputs = [];
    if (boards.some(({ id }) => id === self)) this.#locking = false;
    if (steering?.confirm && this.#inputs.length === 0) this.#locking = true;
  }

  /**
   * Stops at the first input that the table cannot answer.
   * @param {Piece | null} piece the server's
   * @returns {Piece | null} null if there is nothing to predict, or no table for it
   */
  walk(piece) {
    if (!piece || this.#inputs.length === 0) return null;
    const { depth, poses } = this.#moves;
    let pose = poses.find(
      ({ shape, x, y }) =>
        shape === piece.shape && x === piece.x && y >= piece.y && y - depth <= piece.y,
    );
    if (!pose) return null;
    let fallen = pose.y - piece.y;
    for (const { action } of this.#inputs) {
      /** @type {number | undefined} */
      const next = pose.next.get(action);
      if (action === 'down' && fallen < depth) fallen++;
      else if (next !== undefined) pose = poses[next];
      else break;
    }
    return { shape: pose.shape, x: pose.x, y: pose.y - fallen, ghost: pose.ghost };
  }
}
