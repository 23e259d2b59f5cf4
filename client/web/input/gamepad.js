/** @import {Controls} from './controls.js' */

const POLL_MS = 4;
const STICK_THRESHOLD = 0.6;

/**
 * The left stick stands for left, right and down. Its up would drop pieces by accident.
 * @param {Gamepad} pad
 */
function pressedCodes(pad) {
  const codes = pad.buttons.flatMap((button, at) => (button.pressed ? [`Pad${at}`] : []));
  const [x = 0, y = 0] = pad.axes;
  if (x < -STICK_THRESHOLD) codes.push('Pad14');
  if (x > STICK_THRESHOLD) codes.push('Pad15');
  if (y > STICK_THRESHOLD) codes.push('Pad13');
  return codes;
}

/**
 * Buttons send no events, so they are polled while a pad is plugged in.
 * @param {Controls} controls
 */
export function listenToGamepads(controls) {
  /** @type {Set<string>} */
  let held = new Set();
  let timer = 0;
  const poll = () => {
    const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
    const pressed = new Set(pads.flatMap(pressedCodes));
    for (const code of held) if (!pressed.has(code)) controls.release(code);
    for (const code of pressed) if (!held.has(code)) controls.pressCode(code);
    held = pressed;
    if (pads.length === 0) clearInterval(timer);
  };
  addEventListener('gamepadconnected', () => {
    clearInterval(timer);
    timer = setInterval(poll, POLL_MS);
  });
}
