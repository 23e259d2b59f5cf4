// The organiser's words, in a band across the top of any screen. Nothing else is ever put there.

import { byId, setText } from './dom.js';
/** @import {App, Part} from '../app.js' */

const SHOWN_MS = 20000;

/** @param {App} app @returns {Part} */
export function announcements({ sound }) {
  const band = byId('announcement');
  let timer = 0;
  return {
    take(reply) {
      if (reply.type !== 'announcement') return;
      band.togglePopover?.(false); // so that it comes back above a dialog opened since
      setText('announcement', reply.text);
      band.togglePopover?.(true);
      sound.play('call');
      clearTimeout(timer);
      timer = setTimeout(() => setText('announcement', ''), SHOWN_MS);
    },
  };
}
