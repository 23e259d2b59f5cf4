// Becoming the organiser, by a code that is typed or that comes in the page's address.

import { show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function organising({ session, controls: { commands } }) {
  let code = new URLSearchParams(location.hash.slice(1)).get('organiser');
  if (code) history.replaceState(history.state, '', location.pathname + location.search);
  commands.organise = () => commands[session.visit.organiserKey ? 'organiser' : 'sign_in']?.();

  return {
    take(reply) {
      if (reply.type === 'sign_in' && reply.key) commands.organise?.();
      if (reply.type !== 'welcome' || !code) return;
      if (isSecureContext) session.send({ type: 'sign_in', code });
      else commands.sign_in?.();
      code = null;
    },
    render() {
      for (const id of ['lobby-organise', 'event-organise']) show(id, session.visit.organiserKey);
    },
  };
}
