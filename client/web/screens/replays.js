// The server's recent rounds, and the link to any one of them.

import { isolate, language, t } from '../language.js';
import { clock, countPlayers, modeName, scoreLine } from '../model/words.js';
import { byId, make, openDialog } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {ListedReplay} from '../net/protocol.js' */

const WHEN = new Intl.DateTimeFormat(language, {
  dateStyle: 'medium',
  timeStyle: 'short',
  hourCycle: 'h23',
});

/** A link that can be copied, and that plays here when it is pressed. @param {App} app @param {string} name @param {string} words */
export function replayLink({ session }, name, words) {
  const link = make(
    'a',
    { className: 'link', href: `./?replay=${encodeURIComponent(name)}` },
    words,
  );
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    session.send({ type: 'review', name, playing: true });
  };
  return link;
}

/** @param {App} app @param {ListedReplay} replay */
function entry(app, replay) {
  const { name, started, room, players, ticks, scores = [] } = replay;
  const when = Date.parse(started);
  const facts = [when && WHEN.format(when), modeName(replay), countPlayers(players), clock(ticks)];
  const words = make(
    'div',
    {},
    make('span', {}, scoreLine(scores) || isolate(room)),
    make('small', { className: 'quiet' }, facts.filter(Boolean).join(' · ')),
  );
  return make('li', {}, words, replayLink(app, name, t('Watch')));
}

/** @param {App} app @returns {Part} */
export function replaysDialog(app) {
  const { session, controls } = app;
  controls.commands.replays = () => {
    session.send({ type: 'list_replays' });
    openDialog('replays');
  };
  return {
    take(reply) {
      if (reply.type === 'replays') {
        const none = make('li', { className: 'quiet' }, t('No round has been recorded yet.'));
        const entries = reply.replays.map((replay) => entry(app, replay));
        byId('replay-list').replaceChildren(...(entries.length > 0 ? entries : [none]));
      } else if (reply.type === 'welcome' && app.linkedReplay) {
        session.send({ type: 'review', name: app.linkedReplay, playing: true });
        app.linkedReplay = '';
      }
    },
  };
}
