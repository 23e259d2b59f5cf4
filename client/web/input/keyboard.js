/** @import {App} from '../app.js' */

const MODIFIERS = /^(Control|Alt|Meta)/;

/** Whether the focused element has a use of its own for the key. @param {KeyboardEvent} event */
function belongsToPage({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input, select')) return true;
  return target.matches('button, a') && ['Enter', 'Space'].includes(code);
}

/** @param {App} app */
export function listenToKeyboard(app) {
  const { controls, preferences } = app;
  addEventListener('keydown', (event) => {
    const { code, key } = event;
    // macOS sends no releases while Command is down.
    if (key === 'Meta') controls.releaseAll();
    if (event.ctrlKey || event.altKey || event.metaKey || MODIFIERS.test(code)) return;
    if (!code || code === 'Tab' || (belongsToPage(event) && !controls.capture)) return;
    if (/^\S$/u.test(key) && !event.shiftKey) preferences.keyCaps[code] = key.toUpperCase();
    const wasCapturing = !!controls.capture;
    const inRound = app.screen === 'game' && !document.querySelector('dialog[open]');
    if (code === 'Escape' && inRound) {
      event.preventDefault(); // or it would close the menu that it opens
      controls.commands.menu?.();
    } else if (event.repeat) {
      if (inRound) event.preventDefault();
    } else if (controls.pressCode(code) && (inRound || wasCapturing || /^\S$/u.test(key))) {
      event.preventDefault();
    }
  });
  addEventListener('keyup', (event) => controls.release(event.code));
}
