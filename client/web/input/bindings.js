// Which key or gamepad button does what. A key goes by its place (KeyboardEvent.code), so the
// layout and Caps Lock change nothing. A button is "Pad" and its number in the standard mapping.

import { t } from '../language.js';
/** @import {Preferences} from '../preferences.js' */

const CODES_MAX = 4;

/**
 * The controls that are actions on a board.
 * @type {Record<string, {label: string, codes: string[]}>}
 */
export const ACTIONS = {
  left: { label: t('Left'), codes: ['ArrowLeft', 'Pad14'] },
  right: { label: t('Right'), codes: ['ArrowRight', 'Pad15'] },
  down: { label: t('Soft drop'), codes: ['ArrowDown', 'Pad13'] },
  drop: { label: t('Drop'), codes: ['Space', 'Pad12'] },
  cw: { label: t('Turn clockwise'), codes: ['ArrowUp', 'KeyX', 'Pad1'] },
  ccw: { label: t('Turn anticlockwise'), codes: ['KeyZ', 'Pad0'] },
  flip: { label: t('Flip'), codes: ['KeyA', 'Pad3'] },
  hold: { label: t('Hold'), codes: ['KeyC', 'ShiftLeft', 'Pad4', 'Pad5'] },
  left_wall: { label: t('Left to the wall'), codes: ['Comma'] },
  right_wall: { label: t('Right to the wall'), codes: ['Period'] },
  floor: { label: t('Down to the floor'), codes: ['KeyV'] },
};

/** @type {typeof ACTIONS} */
export const CONTROLS = {
  ...ACTIONS,
  target_random: { label: t('Target at random'), codes: ['Digit1'] },
  target_attackers: { label: t('Target attackers'), codes: ['Digit2'] },
  target_leader: { label: t('Target the leader'), codes: ['Digit3'] },
  target_weakest: { label: t('Target the weakest'), codes: ['Digit4'] },
  next_opponent: { label: t('Next opponent'), codes: ['BracketRight', 'Pad7'] },
  previous_opponent: { label: t('Previous opponent'), codes: ['BracketLeft', 'Pad6'] },
  follow: { label: t('Follow the action'), codes: ['KeyF'] },
  ready: { label: t('Ready'), codes: ['Enter', 'Pad9'] },
  warm_up: { label: t('Warm up'), codes: ['KeyW', 'Pad2'] },
  find_duel: { label: t('Find me a duel'), codes: ['KeyN'] },
  chat: { label: t('Chat'), codes: ['KeyT'] },
  pause: { label: t('Pause'), codes: ['KeyP', 'Pad8'] },
  restart: { label: t('Restart'), codes: ['KeyR'] },
  mute: { label: t('Mute'), codes: ['KeyM'] },
  undo: { label: t('Undo, in practice'), codes: ['KeyU'] },
  hint: { label: t('Hint, in practice'), codes: ['KeyH'] },
  perfect_clear: { label: t('Find a perfect clear'), codes: ['Digit0'] },
  set_up: { label: t('Set up practice'), codes: ['KeyB'] },
  copy: { label: t('Copy as a fumen'), codes: ['KeyY'] },
};

/** @type {Record<string, string | undefined>} */
const NAMES = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Comma: ',',
  Period: '.',
  BracketLeft: '[',
  BracketRight: ']',
  ShiftLeft: 'Shift',
  ShiftRight: 'Right Shift',
  ControlLeft: 'Ctrl',
  ControlRight: 'Right Ctrl',
  AltLeft: 'Alt',
  AltRight: 'Right Alt',
};
const PAD_NAMES = 'A B X Y LB RB LT RT Back Start L3 R3 ↑ ↓ ← →'.split(' ');

/** @param {Preferences} preferences @param {string} control @returns {string[]} */
export function codesOf(preferences, control) {
  const chosen = preferences.keys[control];
  return Array.isArray(chosen) ? chosen.map(String) : CONTROLS[control].codes;
}

/** @param {Preferences} preferences @param {string} code */
export function controlOf(preferences, code) {
  return Object.keys(CONTROLS).find((control) => codesOf(preferences, control).includes(code));
}

/** @param {Preferences} preferences @param {string} code */
export function unbind(preferences, code) {
  const control = controlOf(preferences, code);
  if (control)
    preferences.keys[control] = codesOf(preferences, control).filter((it) => it !== code);
}

/**
 * Takes the code from whichever control had it.
 * @param {Preferences} preferences
 * @param {string} control
 * @param {string} code
 */
export function bind(preferences, control, code) {
  unbind(preferences, code);
  preferences.keys[control] = [...codesOf(preferences, control), code].slice(-CODES_MAX);
}

/** @param {Preferences} preferences @param {string} code */
export function nameOf(preferences, code) {
  if (code.startsWith('Pad')) return `Pad ${PAD_NAMES[Number(code.slice(3))] ?? code.slice(3)}`;
  return preferences.keyCaps[code] ?? NAMES[code] ?? code.replace(/^(Key|Digit)/, '');
}

/** Its first key on the keyboard. @param {Preferences} preferences @param {string} control */
export const firstKeyOf = (preferences, control) =>
  codesOf(preferences, control).find((code) => !code.startsWith('Pad'));

/** Their first keys, by name. @param {Preferences} preferences @param {string[]} controls */
export const firstKeysOf = (preferences, controls) =>
  controls.map((control) => nameOf(preferences, firstKeyOf(preferences, control) ?? t('no key')));

/**
 * The key to show for a control, or '' on a touch screen or if another control has taken it.
 * @param {Preferences} preferences
 * @param {string} control
 */
export function keyToShow(preferences, control) {
  const code = firstKeyOf(preferences, control);
  const works = !preferences.touch && code && controlOf(preferences, code) === control;
  return works ? nameOf(preferences, code) : '';
}
