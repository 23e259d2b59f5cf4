// The buttons for thumbs, and gestures and clicks on the boards.

/** @import {App} from '../app.js' */
/** @import {Controls} from './controls.js' */
/** @import {Stage} from '../draw/stage.js' */

const STEP_PX = 22; // of dragging, for one cell
const TAP_PX = 10;
const FLICK_PX = 50;
const FLICK_MS = 250;

/**
 * Each finger holds the button under it, and may slide between those that move.
 * @param {HTMLElement} pad
 * @param {Controls} controls
 */
export function listenToPad(pad, controls) {
  /** @type {Map<number, HTMLElement>} */
  const fingers = new Map();
  const lift = (/** @type {PointerEvent} */ { pointerId }) => {
    fingers.get(pointerId)?.classList.remove('held');
    fingers.delete(pointerId);
    controls.release(`Finger${pointerId}`);
  };
  const touch = (/** @type {PointerEvent} */ event, /** @type {string} */ selector) => {
    const button = document.elementFromPoint(event.clientX, event.clientY)?.closest(selector);
    if (!(button instanceof HTMLElement) || button === fingers.get(event.pointerId)) return;
    lift(event);
    fingers.set(event.pointerId, button);
    button.classList.add('held');
    controls.press(`Finger${event.pointerId}`, button.dataset.control ?? '');
  };
  pad.addEventListener('pointerdown', (event) => touch(event, '[data-control]'));
  pad.addEventListener('pointermove', (event) => {
    if (fingers.get(event.pointerId)?.matches('.slides')) touch(event, '.slides');
  });
  addEventListener('pointerup', lift);
  addEventListener('pointercancel', lift);
  // Safari zooms on a double tap, and others open a menu on a long one, whatever the style says.
  for (const type of ['touchstart', 'contextmenu']) {
    pad.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}

/**
 * Drag to move, tap to turn, flick down to drop and up to hold. A tap on another's board chooses
 * it.
 * @param {HTMLElement} surface
 * @param {Stage} stage
 * @param {App} app
 */
export function listenToGestures(surface, stage, app) {
  const { controls, model, preferences } = app;
  /**
   * @type {{start: PointerEvent, columns: number, rows: number, moved: boolean, piece?: number} |
   *   undefined}
   */
  let drag;
  // A drag ends with its piece, so that it cannot spill onto the next.
  const steers = (/** @type {PointerEvent} */ event) =>
    event.pointerType === 'touch' &&
    preferences.gestures &&
    drag?.piece === app.steered.ownBoard?.pieces;

  surface.addEventListener('pointerdown', (start) => {
    drag = { start, columns: 0, rows: 0, moved: false, piece: app.steered.ownBoard?.pieces };
  });
  surface.addEventListener('pointermove', (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const across = event.clientX - drag.start.clientX;
    const down = event.clientY - drag.start.clientY;
    drag.moved ||= Math.hypot(across, down) > TAP_PX;
    if (!steers(event)) return;
    if (drag.columns || Math.abs(across) > Math.abs(down) || drag.rows) {
      for (; across / STEP_PX >= drag.columns + 1; drag.columns++) controls.tap('right');
      for (; across / STEP_PX <= drag.columns - 1; drag.columns--) controls.tap('left');
    }
    if (event.timeStamp - drag.start.timeStamp < FLICK_MS) return;
    for (; down / STEP_PX >= drag.rows + 1; drag.rows++) controls.tap('down');
  });
  surface.addEventListener('pointerup', (event) => {
    if (drag?.start.pointerId !== event.pointerId) return;
    const down = event.clientY - drag.start.clientY;
    const quick = event.timeStamp - drag.start.timeStamp < FLICK_MS;
    const tapped = drag.moved ? undefined : stage.boardAt(event.clientX, event.clientY);
    if (tapped && tapped.id !== model.self) {
      controls.choose(tapped.id);
    } else if (steers(event) && !drag.moved) {
      controls.tap('cw');
    } else if (steers(event) && quick && !drag.columns && Math.abs(down) > FLICK_PX) {
      controls.tap(down > 0 ? 'drop' : 'hold');
    }
    drag = undefined;
  });
}
