/** @import {Controls} from './controls.js' */

const POLL_MS = 4;
const STICK_THRESHOLD = 0.6;

const [UP, DOWN, LEFT, RIGHT] = ['Pad12', 'Pad13', 'Pad14', 'Pad15'];
const HAT_AXIS = 9;
const HAT = [[UP], [UP, RIGHT], [RIGHT], [DOWN, RIGHT], [DOWN], [DOWN, LEFT], [LEFT], [UP, LEFT]];
const SPARE_DROP_BUTTON = 2;

/** @param {readonly number[]} axes across, and down */
function directions([x = 0, y = 0]) {
  const pushes = { [LEFT]: -x, [RIGHT]: x, [UP]: -y, [DOWN]: y };
  return Object.keys(pushes).filter((code) => pushes[code] > STICK_THRESHOLD);
}

/**
 * Without the standard mapping, the D-pad is one axis that goes round from -1 to 1, or the last two
 * axes. On a pad with four, those are a stick.
 * @param {readonly number[]} axes
 */
function unmappedDirections(axes) {
  if (axes.length <= HAT_AXIS) return axes.length === 4 ? [] : directions(axes.slice(-2));
  const hat = axes[HAT_AXIS]; // 0 until it is first pressed, and over 1 at rest
  return (hat !== 0 && HAT[Math.round(((hat + 1) * (HAT.length - 1)) / 2)]) || [];
}

/**
 * The left stick stands for left, right and down. Its up would drop pieces by accident.
 * @param {Gamepad} pad
 */
function pressedCodes({ buttons, axes, mapping }) {
  const isStandard = mapping === 'standard';
  const codeOf = (/** @type {number} */ at) =>
    !isStandard && at === SPARE_DROP_BUTTON ? UP : `Pad${at}`;
  return [
    ...buttons.flatMap((button, at) => (button.pressed ? [codeOf(at)] : [])),
    ...directions(axes).filter((code) => code !== UP),
    ...(isStandard ? [] : unmappedDirections(axes)),
  ];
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
