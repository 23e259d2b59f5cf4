/** @typedef {{code: string, action: string, due: number, charged: boolean}} HeldKey */
/** @typedef {{das: number, arr: number, softDrop: number}} Rates in milliseconds */

const INTERVAL_MIN_MS = 8; // anything shorter is instant
const FRAME_MS = 16; // how often an instant key is sent again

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
  #rates;
  #act;

  /** @param {Rates} rates @param {(action: string) => void} act */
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
    if (repeats) this.#held.push({ code, action, due: now + wait, charged: instant });
    if (!instant) this.#act(action);
    this.#resendInstantKeys(now);
  }

  /** @param {string} code @param {number} now */
  release(code, now) {
    const leaders = this.#leaders();
    this.#held = this.#held.filter((key) => key.code !== code);
    // An older key that takes over keeps its charge, but waits one interval so that the tap shows.
    for (const key of this.#leaders()) {
      if (!leaders.includes(key)) key.due = Math.max(key.due, now + this.#interval(key));
    }
  }

  releaseAll() {
    this.#held = [];
  }

  /** @param {number} now */
  advance(now) {
    for (const key of this.#leaders()) {
      if (key.due > now) continue;
      this.#repeat(key, now);
      if (this.#interval(key)) this.#resendInstantKeys(now);
    }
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
    this.#act(interval ? key.action : ALL_THE_WAY[key.action]);
  }

  /** A turn, a step or a new piece can open the way for an instant key. @param {number} now */
  #resendInstantKeys(now) {
    for (const key of this.#leaders()) {
      if (key.charged && !this.#interval(key)) this.#repeat(key, now);
    }
  }
}
