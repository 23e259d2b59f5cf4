import { ALL_LIVE_BOARDS_MAX, VISIBLE_ROWS } from '../net/protocol.js';
import { inPlay } from './boards.js';
/** @import {Board, Boards} from './boards.js' */
/** @import {Model} from './model.js' */

const DWELL_MS = 6000; // the least time for which the action is followed on one board
const LINGER_MS = 1500; // how long a board keeps its place after it stops
const ATTACKER_MS = 10000;
const FINALISTS = 7;

export const Interest = { OUT: 0, IN_PLAY: 1, ATTACKER: 2, TARGET: 3 };

/** @param {Board} board @param {number} now */
function isFresh(board, now) {
  return inPlay(board) || now - board.stoppedAt < LINGER_MS;
}

/**
 * How much another's board matters to us.
 * @param {Model} model
 * @param {Board} board
 * @param {number} now
 */
export function interestOf(model, board, now) {
  if (!isFresh(board, now)) return Interest.OUT;
  if (!model.isPlaying) return Interest.IN_PLAY;
  if (model.ownBoard?.target === board.id) return Interest.TARGET;
  return now - board.attackedUsAt < ATTACKER_MS ? Interest.ATTACKER : Interest.IN_PLAY;
}

/**
 * A high stack under fire and a fresh attack are both worth seeing.
 * @param {Board} board
 * @param {number} now
 */
function excitement(board, now) {
  if (!inPlay(board)) return -1;
  const attack = now - board.attackedAt < DWELL_MS ? board.attackRows : 0;
  return board.height + Math.min(board.pending, VISIBLE_ROWS) + 2 * Math.min(attack, VISIBLE_ROWS);
}

/**
 * The opponent in play that comes after `from`.
 * @param {Model} model
 * @param {number} from
 * @param {1 | -1} direction
 */
export function neighbour(model, from, direction) {
  const own = model.isPlaying ? model.ownBoard : undefined;
  const rivals = [...model.boards.values()]
    .filter((board) => inPlay(board) && board !== own && !(own?.team && board.team === own.team))
    .sort((a, b) => direction * (a.id - b.id));
  return rivals.find((board) => direction * (board.id - from) > 0) ?? rivals.at(0);
}

/** Which board goes where. Boards move as little as they can, so that the eye can keep up. */
export class Lineup {
  /** The main board comes first. @type {Board[]} */
  order = [];
  /** The id that a spectator chose to enlarge; 0 follows the action. */
  picked = 0;
  #mainSince = 0;
  /** @type {Boards | undefined} */
  #boards;

  /**
   * Takes in new boards.
   * @param {Boards} boards
   * @param {number} now
   */
  seat(boards, now) {
    if (boards === this.#boards && boards.size === this.order.length) return;
    this.#boards = boards;
    this.order = [...boards.values()].sort((a, b) => a.id - b.id);
    this.#mainSince = now;
  }

  /** How many boards deserve room. A crowd is halved as it thins out. @param {number} now */
  worthShowing(now) {
    let count = this.order.length;
    if (count <= ALL_LIVE_BOARDS_MAX) return count;
    const needed = Math.max(this.order.filter((board) => isFresh(board, now)).length, FINALISTS);
    while (Math.ceil(count / 2) >= needed) count = Math.ceil(count / 2);
    return count;
  }

  /**
   * Chooses the main board, and who gets the first `shown` places.
   * @param {Model} model
   * @param {number} shown
   * @param {number} now
   */
  arrange(model, shown, now) {
    const main = this.order.indexOf(this.#chooseMain(model, now));
    if (main > 0) {
      this.#swap(0, main);
      this.#mainSince = now;
    }
    const ranked = this.order.map((board, at) => ({ at, interest: interestOf(model, board, now) }));
    const worstShown = ranked.slice(1, shown).sort((a, b) => a.interest - b.interest);
    const bestHidden = ranked.slice(shown).sort((a, b) => b.interest - a.interest);
    bestHidden.slice(0, worstShown.length).forEach((hidden, i) => {
      if (hidden.interest > worstShown[i].interest) this.#swap(hidden.at, worstShown[i].at);
    });
  }

  /** @param {number} a @param {number} b */
  #swap(a, b) {
    [this.order[a], this.order[b]] = [this.order[b], this.order[a]];
  }

  /** @param {Model} model @param {number} now */
  #chooseMain(model, now) {
    const own = model.ownBoard;
    if (own && (this.order.length <= 2 || isFresh(own, now) || (own.alive && model.result)))
      return own;
    const winner = model.boards.get(model.result?.winners[0] ?? 0);
    if (winner) return winner;
    const picked = model.boards.get(this.picked);
    if (picked && isFresh(picked, now)) return picked;
    const shown = this.order[0];
    const settled = inPlay(shown) && now - this.#mainSince >= DWELL_MS;
    if (!settled && isFresh(shown, now)) return shown;
    return this.order.reduce((best, board) =>
      excitement(board, now) > excitement(best, now) ? board : best,
    );
  }
}
