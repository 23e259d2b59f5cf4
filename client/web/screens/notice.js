import { byId, setText } from './dom.js';

/**
 * Makes a function that shows a line for a while, above any dialog where the browser can.
 * @param {string} id of a popover
 * @param {number} shownMs
 */
function passingLine(id, shownMs) {
  let timer = 0;
  return (/** @type {string} */ text) => {
    const line = byId(id);
    line.togglePopover?.(false); // so that it comes back above a dialog opened since
    line.textContent = text;
    line.togglePopover?.(true);
    clearTimeout(timer);
    timer = setTimeout(() => setText(id, ''), shownMs);
  };
}

export const notify = passingLine('notice', 5000);

/** The organiser's words, in a band across the top of any screen. Nothing else is ever put there. */
export const announce = passingLine('announcement', 20000);

/** Tells a screen reader what others see on the canvas. @param {string} text */
export function narrate(text) {
  setText('narration', text);
}
