// What a person has chosen for this browser.

import { load, save } from './storage.js';

const defaults = {
  name: '',
  das: 150,
  arr: 33,
  softDrop: 25,
  dropPause: 0,
  dropGuard: 150,
  ghost: true,
  effects: true,
  colorblind: false,
  muted: false,
  touch: matchMedia('(pointer: coarse)').matches,
  gestures: true,
  /** The codes of each control that has been rebound. @type {Record<string, string[]>} */
  keys: {},
  /** What this keyboard prints on a key, by code. @type {Record<string, string>} */
  keyCaps: {},
};

/** @typedef {typeof defaults} Preferences */

export function loadPreferences() {
  return load('localStorage', 'preferences', defaults);
}

/** @param {Preferences} preferences */
export function savePreferences(preferences) {
  save('localStorage', 'preferences', preferences);
}
