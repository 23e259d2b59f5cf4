import { ALL_LIVE_BOARDS_MAX, VISIBLE_ROWS } from '../net/protocol.js';
import { inPlay } from './boards.js';
/** @import {Board, Boards} from './boards.js' */
/** @import {Model} from './model.js' */

const DWELL_MS = 6000; // the least time for which the action is followed on one board
const LINGER_MS = 1500; // how long a board keeps its place after it stops
const ATTACKER_MS = 10000;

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
   * @returns {boolean} whether there were any
   */
  seat(boards, now) {
    if (boards === this.#boards && boards.size === this.order.length) return false;
    this.#boards = boards;
    this.order = [...boards.values()].sort((a, b) => a.id - b.id);
    this.#mainSince = now;
    return true;
  }

  /**
   * How many boards deserve room. A crowd is halved as it thins out, and the last few go singly.
   * A player keeps two others, or their own board would move.
   * @param {boolean} playing
   * @param {number} now
   */
  worthShowing(playing, now) {
    let count = this.order.length;
    const needed = this.order.filter((board) => board.alive || isFresh(board, now)).length;
    if (needed <= ALL_LIVE_BOARDS_MAX) return Math.min(count, Math.max(needed, playing ? 3 : 2));
    while (Math.ceil(count / 2) >= needed) count = Math.ceil(count / 2);
    return count;
  }

  /**
   * Brings the `count` boards that lasted longest to the front: ours, and then team by team.
   * @param {number} count
   * @param {Board | undefined} own
   * @returns {number[]} the sizes of the teams among them
   */
  gather(count, own) {
    const rank = (/** @type {Board} */ board) => (board.alive ? 0 : board.place || 1);
    const kept = new Set([...this.order].sort((a, b) => rank(a) - rank(b)).slice(0, count));
    const group = (/** @type {Board} */ board) => {
      if (!kept.has(board)) return Number.MAX_SAFE_INTEGER;
      return board === own ? -1 : board.team;
    };
    this.order.sort((a, b) => group(a) - group(b));
    const teams = this.order.slice(0, count).map((board) => board.team);
    return [...new Set(teams)]
      .filter(Boolean)
      .map((team) => teams.filter((it) => it === team).length);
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
