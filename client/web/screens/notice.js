// The strip at the top of every screen: announcements and notices. The screen makes way for it.

import { t } from '../language.js';
import { say } from '../model/words.js';
import { byId, make, setText } from './dom.js';
/** @import {App, Part} from '../app.js' */

const ANNOUNCEMENT_MS = 20000;
const NOTICE_MS = 4000;
const LETTER_MS = 80; // added to that, for reading

/** Adds a line under any others. It goes once there was time to read them all, or at a press. @param {string} text */
export function notify(text) {
  const list = byId('notices');
  [...list.children].find((it) => it.textContent === text)?.remove();
  const line = make('p', { onclick: () => line.remove() }, text);
  list.append(line);
  list.scrollTop = list.scrollHeight;
  setTimeout(() => line.remove(), NOTICE_MS + LETTER_MS * String(list.textContent).length);
}

/** Tells a screen reader what others see on the canvas. @param {string} text */
export function narrate(text) {
  setText('narration', text);
}

/** @param {App} app @returns {Part} */
export function notices({ model, sound }) {
  let timer = 0;
  const endAnnouncement = () => setText('announcement', '');
  byId('announcement').onclick = endAnnouncement;
  new ResizeObserver(([{ contentRect }]) =>
    document.documentElement.style.setProperty('--strip', `${contentRect.height}px`),
  ).observe(byId('strip'));

  // A touch screen shows no titles, so a press on a name that has been cut spells it out.
  document.addEventListener('click', ({ target }) => {
    const name = target instanceof Element && target.closest('.name:not(button *)');
    const head = name && name.firstElementChild;
    if (head && head.scrollWidth > head.clientWidth)
      notify(t('The name is “{0}”.', String(name.textContent)));
  });

  return {
    take(reply) {
      if (reply.type === 'notice') {
        notify(
          [reply, reply.next ?? []]
            .flat()
            .map((it) => say(model.about, it))
            .join(' '),
        );
      } else if (reply.type === 'announcement') {
        setText('announcement', reply.text);
        sound.play('call');
        clearTimeout(timer);
        timer = setTimeout(endAnnouncement, ANNOUNCEMENT_MS);
      }
    },
  };
}
