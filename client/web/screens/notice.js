import { byId, setText } from './dom.js';

const NOTICE_MS = 5000;
let timer = 0;

/** Shows a line for a few seconds, above any dialog where the browser can. @param {string} text */
export function notify(text) {
  const notice = byId('notice');
  notice.togglePopover?.(false);
  notice.textContent = text;
  notice.togglePopover?.(true);
  clearTimeout(timer);
  timer = setTimeout(() => setText('notice', ''), NOTICE_MS);
}

/** Tells a screen reader what others see on the canvas. @param {string} text */
export function narrate(text) {
  setText('narration', text);
}
