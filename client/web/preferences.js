// What a person has chosen for this browser.

import { load, save } from './storage.js';

const defaults = {
  name: '',
  /** A tag, or '' for the browser's. */
  language: '',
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

/** Each preference as this tab last loaded or saved it. */
let known = defaults;

export function loadPreferences() {
  known = load('localStorage', 'preferences', defaults);
  return structuredClone(known);
}

/** Saves what this tab has changed, and takes in what others have. @param {Preferences} preferences */
export function savePreferences(preferences) {
  const changes = Object.entries(preferences).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(known, name)),
  );
  Object.assign(
    preferences,
    load('localStorage', 'preferences', known),
    Object.fromEntries(changes),
  );
  known = structuredClone(preferences);
  save('localStorage', 'preferences', preferences);
}
