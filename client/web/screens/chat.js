// The room's chat and news: in full in the lobby, and as lines that fade during a round. One box
// goes from screen to screen, so that a draft goes with it.

import { t } from '../language.js';
import { say } from '../model/words.js';
import { byId, find, hasOpenDialog, make, onSubmit, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

const LINES_MAX = 100;
const FRESH_MS = 6000;

/** @param {HTMLElement} log @param {string} name empty for news @param {string} text */
function append(log, name, text) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const speaker = !!name && make('bdi', {}, name);
  const line = make('p', { className: name ? 'fresh' : 'fresh quiet' }, speaker, name && ' ', text);
  log.append(line);
  setTimeout(() => line.classList.remove('fresh'), FRESH_MS);
  if (log.children.length > LINES_MAX) log.firstChild?.remove();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

/** @param {App} app @returns {Part} */
export function chat(app) {
  const { model, session, controls } = app;
  const form = byId('chat-form');
  const input = find('chat-text', HTMLInputElement);
  const logs = [byId('lobby-log'), byId('game-log')];
  let lastSaid = '';
  /** Whether the box has the keys. A change of screen leaves them with it until the line is sent. */
  let isTyping = false;

  const add = (/** @type {string} */ name, /** @type {string} */ text) => {
    for (const log of logs) append(log, name, text);
  };
  const isInSight = () => {
    const { bottom } = logs[0].getBoundingClientRect();
    return bottom > 0 && bottom <= innerHeight;
  };
  const render = () => {
    const isOnResult = !byId('result').hidden && !app.isProjector;
    const gameHome = byId(isOnResult ? 'result-talk' : 'stage');
    const home = byId(app.screen === 'game' ? 'game-chat' : 'lobby-chat');
    if (byId('game-chat').parentElement !== gameHome) gameHome.append(byId('game-chat'));
    if (form.parentElement !== home) home.append(form);
    isTyping &&= ['lobby', 'game'].includes(app.screen);
    form.hidden = app.screen === 'game' && !isTyping;
    if (isTyping && !hasOpenDialog()) input.focus();
  };
  const stopTyping = () => {
    isTyping = false;
    byId(app.screen).focus({ preventScroll: true });
    render();
  };

  onSubmit('chat-form', () => {
    lastSaid = input.value.trim();
    if (lastSaid) session.deliver({ type: 'chat', text: lastSaid });
    input.value = '';
    isTyping = false;
    if (app.screen === 'game') stopTyping();
    app.render();
  });
  input.addEventListener('input', () => (isTyping = app.screen === 'game' || !!input.value));
  input.addEventListener('keydown', (event) => event.key === 'Escape' && stopTyping());
  // A blur would not do here, as a change of screen causes one too.
  addEventListener('pointerdown', ({ target }) => {
    if (target instanceof Element && !target.closest('#chat-form, [data-command=chat]'))
      isTyping = false;
  });
  form.addEventListener(
    'keydown',
    ({ key }) => key === 'Tab' && app.screen !== 'game' && (isTyping = false),
  );
  addEventListener('scroll', () => isInSight() && show('unread', false));
  controls.commands.chat = () => {
    controls.releaseAll();
    if (app.screen !== 'game') input.focus();
    else if (isTyping) stopTyping();
    else isTyping = true;
    render();
  };

  return {
    render,
    enter() {
      show('unread', false);
      for (const line of logs[1].children) line.classList.remove('fresh');
      logs[0].scrollTop = logs[0].scrollHeight;
    },
    take(reply) {
      if (reply.type === 'room' && reply.name !== model.room?.name) {
        for (const log of logs) log.replaceChildren();
      }
      if (reply.type === 'chat') {
        add(reply.name, reply.text);
        setText('unread', t('Chat from {0}: {1}', reply.name, reply.text));
        show('unread', !isInSight());
      }
      if (reply.type === 'error' && reply.request === 'chat') input.value ||= lastSaid;
      if (reply.type === 'news') add('', say(model.about, reply));
      if (reply.type === 'best') add('', say(model.about, reply.news));
    },
  };
}
