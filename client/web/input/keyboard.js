import { hasOpenDialog } from '../screens/dom.js';
import { controlOf } from './bindings.js';
/** @import {App} from '../app.js' */

/**
 * Whether the key is the browser's or the system's. While keys steer, a modifier that has a control
 * makes no shortcuts.
 * @param {KeyboardEvent} event
 * @param {App} app
 */
function isShortcut({ key, ctrlKey, altKey, metaKey }, { preferences, controls, steered }) {
  const steers = !!controls.trial || (steered.isPlaying && !hasOpenDialog());
  const plays = (/** @type {string} */ modifier) =>
    (controls.capture && key === modifier) ||
    (steers && ['Left', 'Right'].some((side) => controlOf(preferences, modifier + side)));
  return metaKey || key === 'Meta' || (ctrlKey && !plays('Control')) || (altKey && !plays('Alt'));
}

/** Whether the focused element has a use of its own for the key. @param {KeyboardEvent} event */
function belongsToPage({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input, select, textarea')) return true;
  return target.matches('button, a') && ['Enter', 'Space'].includes(code);
}

/** @param {App} app */
export function listenToKeyboard(app) {
  const { controls, preferences } = app;
  addEventListener('keydown', (event) => {
    const { code, key } = event;
    // macOS sends no releases while Command is down.
    if (key === 'Meta') controls.releaseAll();
    if (isShortcut(event, app)) return;
    if (!code || code === 'Tab' || (belongsToPage(event) && !controls.capture)) return;
    const isLetter = /^\S$/u.test(key);
    if (isLetter && !event.shiftKey) preferences.keyCaps[code] = key.toUpperCase();
    const diverted = !!(controls.capture ?? controls.trial);
    const inRound = app.screen === 'game' && !hasOpenDialog();
    if (code === 'Escape' && inRound) {
      event.preventDefault(); // or it would close the menu that it opens
      controls.commands[app.side ? 'warm_up' : 'menu']?.();
    } else if (event.repeat) {
      if (inRound || controls.trial) event.preventDefault();
    } else if (controls.pressCode(code) ? inRound || diverted || isLetter : inRound && isLetter) {
      // Firefox would open its find bar for / and '.
      event.preventDefault();
    }
  });
  addEventListener('keyup', (event) => {
    controls.release(event.code);
    // Firefox shows its menu when Alt is let go.
    if (event.key === 'Alt' && controlOf(preferences, event.code)) event.preventDefault();
  });
}
