import { lockedRows } from './boards.js';
import { movesOver, readForecast, readMoves } from './moves.js';
/** @import {About, Frame} from '../net/protocol.js' */
/** @import {Play} from './boards.js' */
/** @import {Arrival, Forecast, Moves, Pose} from './moves.js' */

/**
 * How far the inputs have taken the board that is drawn. The piece is `fallen` rows below `pose`,
 * and `landing` is the one that the server's piece has made.
 * @typedef {{play: Play, moves: Moves, pose: Pose | null, fallen: number, landing?: number}} Walk
 */

const NO_MOVES = { depth: 0, poses: [] };

/**
 * Our own board as it will be once the server has answered our inputs. It holds no rule: each
 * unanswered input is looked up in the server's table of moves and its forecast.
 */
export class Prediction {
  /** @type {Moves} */
  #moves = NO_MOVES;
  /** For those moves. @type {Forecast | undefined} */
  #forecast;
  /** By shape. @type {Map<string | undefined, Moves>} */
  #spawnTables = new Map();
  /** Oldest first. One without an action is not to be drawn. @type {{seq: number, action: string}[]} */
  #inputs = [];
  /** We have let the piece lock, so further inputs will most likely come too late. */
  #locking = false;

  /** @param {About['shapes']} shapes */
  constructor(shapes) {
    this.shapes = shapes;
  }

  /** Forgets the inputs, and what the server has said would come of any. */
  forget() {
    this.#moves = NO_MOVES;
    this.#inputs = [];
    this.#locking = false;
  }

  /** @param {number} seq @param {string} action */
  addInput(seq, action) {
    this.#inputs.push({ seq, action: this.#locking ? '' : action });
  }

  /**
   * Throws a MalformedMessage for a bad table.
   * @param {Frame} frame
   * @param {number} self
   */
  takeFrame({ ack, boards, steering }, self) {
    const moves = steering?.moves ?? null;
    if (moves !== null) [this.#moves, this.#forecast] = [readMoves(moves, this.shapes), undefined];
    if (steering?.forecast) this.#takeForecast(readForecast(steering.forecast, this.shapes));
    if (ack !== undefined) this.#inputs = this.#inputs.filter(({ seq }) => seq > ack);
    if (steering?.locked) this.#inputs = [];
    if (boards.some(({ id }) => id === self)) this.#locking = false;
    if (steering?.confirm && this.#inputs.length === 0) this.#locking = true;
  }

  /** @param {Forecast} forecast */
  #takeForecast(forecast) {
    for (const table of forecast.tables) this.#spawnTables.set(table.poses[0]?.shape, table);
    if (forecast.own) this.#moves = this.#movesOf(forecast.own) ?? NO_MOVES;
    this.#forecast = forecast;
  }

  /** @param {Arrival} arrival @param {number} [landing] that comes before it */
  #movesOf({ shape, depth, floors, after }, landing) {
    const table = this.#spawnTables.get(shape);
    return movesOver(table, landing === undefined ? floors : after[landing], depth);
  }

  /**
   * Stops at the first input of which the server has not said what it would do.
   * @param {Play} told the server's
   * @returns {Play | null} null if there is nothing to predict, or no table for it
   */
  walk(told) {
    const { piece } = told;
    if (!piece || this.#inputs.length === 0) return null;
    const moves = this.#moves;
    const pose = moves.poses.find(
      ({ shape, x, y }) =>
        shape === piece.shape && x === piece.x && y >= piece.y && y - moves.depth <= piece.y,
    );
    if (!pose) return null;
    /** @type {Walk} */
    const walk = { play: { ...told }, moves, pose, fallen: pose.y - piece.y };
    this.#inputs.every(({ action }) => walk.pose && this.#step(walk, walk.pose, action));
    if (!walk.pose) return { ...walk.play, piece: null };
    const { shape, x, y, ghost } = walk.pose;
    return { ...walk.play, piece: { shape, x, y: y - walk.fallen, ghost } };
  }

  /** @param {Walk} walk @param {Pose} pose @param {string} action */
  #step(walk, pose, action) {
    if (action === 'drop') return this.#drop(walk, pose);
    if (action === 'hold') return this.#hold(walk, pose);
    const { depth, poses } = walk.moves;
    const next = pose.next.get(action);
    const fallsFreely = action === 'down' && walk.fallen < depth;
    if (!fallsFreely && walk.fallen <= depth && next !== undefined) walk.pose = poses[next];
    else if (action === 'down') walk.fallen = Math.min(walk.fallen + 1, pose.y - pose.ghost);
    else if (action === 'floor') walk.fallen = pose.y - pose.ghost;
    else return false;
    return true;
  }

  /** @param {Walk} walk @param {Arrival | undefined} arrival */
  #bring(walk, arrival) {
    const moves = arrival && this.#movesOf(arrival, walk.landing);
    if (moves) Object.assign(walk, { moves, pose: moves.poses[0], fallen: 0 });
    return !!moves;
  }

  /** @param {Walk} walk @param {Pose} pose */
  #drop(walk, pose) {
    const clears = this.#forecast?.clears[pose.landing ?? NaN];
    if (clears === undefined || walk.moves !== this.#moves) return false;
    const { play } = walk;
    play.rows = lockedRows(play.rows, pose, this.shapes[pose.shape] ?? [], clears);
    play.next = play.next.slice(1);
    play.pieces++;
    play.hold_used = false;
    Object.assign(walk, { landing: pose.landing, pose: null });
    return this.#bring(walk, this.#forecast?.next);
  }

  /** @param {Walk} walk @param {Pose} pose */
  #hold(walk, pose) {
    const { play } = walk;
    if (play.hold_used) return true;
    const arrival = walk.landing === undefined ? this.#forecast?.hold : this.#forecast?.next_hold;
    if (!this.#bring(walk, arrival)) return false;
    if (!play.hold) play.next = play.next.slice(1);
    play.hold = `${pose.shape[0]}0`;
    play.hold_used = true;
    return true;
  }
}
