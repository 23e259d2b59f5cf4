import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 40000;

/**
 * Waits for `check` to give something true, and returns that.
 * @template T
 * @param {() => T | Promise<T>} check
 * @param {number} [pauseMs] between looks
 * @returns {Promise<T>}
 */
export async function until(check, pauseMs = 5) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`This never came true: ${check}`);
    await sleep(pauseMs);
  }
}
