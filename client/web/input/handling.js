/**
 * A key that goes all the way at once is `unsent` until its first repeat, which stands for the press.
 * @typedef {{code: string, action: string, due: number, charged: boolean, unsent: boolean}} HeldKey
 */
/**
 * In milliseconds.
 * @typedef {{das: number, arr: number, softDrop: number, dropPause: number, dropGuard: number}} Rates
 */

const INTERVAL_MIN_MS = 8; // anything shorter is instant
const FRAME_MS = 16; // how often an instant key is sent again
const DROP_ANSWER_MS = 1000; // a drop that has locked no piece after this long never will
const TURNS = ['cw', 'ccw', 'flip'];

/**
 * The actions that repeat, each with the one that goes all the way.
 * @type {Record<string, string>}
 */
const ALL_THE_WAY = { left: 'left_wall', right: 'right_wall', down: 'floor' };

/** @param {{action: string}} key */
const isDown = (key) => key.action === 'down';

/**
 * Turns presses and releases into actions, by DAS, ARR and the soft-drop rate. One held key repeats
 * on each axis: the one that was pressed last. A code names any key, button or finger.
 */
export class Handling {
  /** @type {HeldKey[]} */
  #held = [];
  /** The actions of the keys that went down while the round was stopped, by code. @type {Map<string, string>} */
  #early = new Map();
  #stopped = false;
  #pieces = 0;
  /** Drops that were sent, and have not yet been seen to lock a piece. */
  #dropsDue = 0;
  #droppedAt = 0;
  #guardedUntil = 0;
  /** Told when the late-drop guard ignores a drop. @type {(() => void) | undefined} */
  onWithheld;
  #rates;
  #act;

  /**
   * @param {Rates} rates
   * @param {(action: string, repeat?: boolean) => void} act `repeat`: a held key made it
   */
  constructor(rates, act) {
    this.#rates = rates;
    this.#act = act;
  }

  /** When advance() is next needed; Infinity with nothing held. */
  get deadline() {
    return Math.min(...this.#leaders().map((key) => key.due));
  }

  /** @param {string} code @param {string} action @param {number} now */
  press(code, action, now) {
    this.release(code, now);
    const interval = this.#interval({ action });
    const wait = isDown({ action }) ? interval : this.#rates.das;
    const repeats = action in ALL_THE_WAY;
    const instant = repeats && !wait && !interval;
    if (repeats)
      this.#held.push({ code, action, due: now + wait, charged: instant, unsent: instant });
    if (this.#stopped) this.#early.set(code, action);
    if (!instant) this.tap(action, now);
    this.#resendInstantKeys(now);
  }

  /** One action, with nothing held. @param {string} action @param {number} now */
  tap(action, now) {
    if (action === 'drop') {
      if (now < this.#guardedUntil) {
        this.onWithheld?.();
        return;
      }
      this.#noteDrop(now);
    }
    this.#act(action);
  }

  /**
   * Call this after each message from the server. A hold or a turn that is down when our board
   * begins to take keys is sent then.
   * @param {boolean} running whether it takes keys
   * @param {number} pieces how many it has locked
   * @param {number} now
   */
  follow(running, pieces, now) {
    const locked = this.#stopped ? 0 : Math.max(pieces - this.#pieces, 0);
    if (this.#stopped || now - this.#droppedAt > DROP_ANSWER_MS) this.#dropsDue = 0;
    if (locked > this.#dropsDue) this.#guardedUntil = now + this.#rates.dropGuard;
    this.#dropsDue = Math.max(this.#dropsDue - locked, 0);
    this.#pieces = pieces;
    this.#stopped = !running;
    if (running) this.#sendEarlyKeys();
  }

  /** @param {string} code @param {number} now */
  release(code, now) {
    const leaders = this.#leaders();
    this.#early.delete(code);
    this.#held = this.#held.filter((key) => key.code !== code);
    // An older key that takes over keeps its charge, but waits one interval so that the tap shows.
    for (const key of this.#leaders()) {
      if (!leaders.includes(key)) key.due = Math.max(key.due, now + this.#interval(key));
    }
  }

  releaseAll() {
    this.#held = [];
    this.#early.clear();
  }

  /** @param {number} now */
  advance(now) {
    for (const key of this.#leaders()) {
      if (key.due > now) continue;
      this.#repeat(key, now);
      if (this.#interval(key)) this.#resendInstantKeys(now);
    }
  }

  /** @param {number} now */
  #noteDrop(now) {
    this.#dropsDue++;
    this.#droppedAt = now;
    if (!this.#rates.dropPause) return;
    for (const key of this.#held) {
      key.due = Math.max(key.due, now + this.#rates.dropPause);
      key.charged = false;
    }
  }

  #sendEarlyKeys() {
    const actions = [...this.#early.values()];
    const turn = actions.findLast((action) => TURNS.includes(action));
    this.#early.clear();
    if (actions.includes('hold')) this.#act('hold'); // first, as it brings another piece
    if (turn) this.#act(turn);
  }

  #leaders() {
    const sideways = this.#held.findLast((key) => !isDown(key));
    return [sideways, this.#held.findLast(isDown)].filter((key) => key !== undefined);
  }

  /** 0: instant. @param {{action: string}} key */
  #interval(key) {
    const interval = isDown(key) ? this.#rates.softDrop : this.#rates.arr;
    return interval < INTERVAL_MIN_MS ? 0 : interval;
  }

  /** @param {HeldKey} key @param {number} now */
  #repeat(key, now) {
    const interval = this.#interval(key);
    // Count from the deadline, so that a late timer does not slow the rate.
    const from = key.due + interval > now ? key.due : now;
    key.due = interval ? from + interval : now + FRAME_MS;
    key.charged = true;
    this.#act(interval ? key.action : ALL_THE_WAY[key.action], !key.unsent);
    key.unsent = false;
  }

  /** A turn, a step or a new piece can open the way for an instant key. @param {number} now */
  #resendInstantKeys(now) {
    for (const key of this.#leaders()) {
      if (key.charged && !this.#interval(key)) this.#repeat(key, now);
    }
  }
}
