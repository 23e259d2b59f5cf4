// The room's chat and news: in full in the lobby, and as lines that fade during a round.

import { say } from '../model/words.js';
import { byId, make } from './dom.js';
/** @import {App, Part} from '../app.js' */

const LINES_MAX = 100;
const FRESH_MS = 6000;
const CHARACTERS_MAX = 200;

/** @param {string} id @param {(text: string) => void} send */
function chatBox(id, send) {
  const log = make('div', { role: 'log', ariaLabel: 'Chat' });
  const input = make('input', {
    ariaLabel: 'Say something',
    placeholder: 'Say something',
    maxLength: CHARACTERS_MAX,
    autocomplete: 'off',
    enterKeyHint: 'send',
  });
  const form = make('form', { className: 'buttons' }, input, make('button', {}, 'Send'));
  form.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send(input.value.trim());
    input.value = '';
  };
  byId(id).append(log, form);
  return { log, input, form };
}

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
  let lastSaid = '';
  const send = (/** @type {string} */ text) => {
    lastSaid = text;
    session.send({ type: 'chat', text });
  };
  const lobby = chatBox('lobby-chat', send);
  const game = chatBox('game-chat', send);
  const add = (/** @type {string} */ name, /** @type {string} */ text) => {
    for (const { log } of [lobby, game]) append(log, name, text);
  };
  const stopTyping = () => {
    game.form.hidden = true;
    byId(app.screen).focus();
  };
  game.form.hidden = true;
  game.form.addEventListener('submit', stopTyping);
  game.input.addEventListener('keydown', (event) => event.key === 'Escape' && stopTyping());
  controls.commands.chat = () => {
    controls.releaseAll();
    if (app.screen !== 'game') lobby.input.focus();
    else if (!game.form.hidden) stopTyping();
    else {
      game.form.hidden = false;
      game.input.focus();
    }
  };

  return {
    enter() {
      game.form.hidden = true;
      for (const line of game.log.children) line.classList.remove('fresh');
      lobby.log.scrollTop = lobby.log.scrollHeight;
    },
    take(reply) {
      if (reply.type === 'room' && reply.name !== model.room?.name) {
        for (const { log } of [lobby, game]) log.replaceChildren();
      }
      if (reply.type === 'chat') add(reply.name, reply.text);
      if (reply.type === 'error' && reply.request === 'chat') {
        (app.screen === 'game' ? game : lobby).input.value ||= lastSaid;
      }
      if (reply.type === 'news') add('', say(model.about, reply));
      if (reply.type === 'best') add('', say(model.about, reply.news));
    },
  };
}
