// The server's forms, such as the organiser's screen, and our own questions in the same shape.

import { language, t } from '../language.js';
import { byId, closeDialogs, fill, isOpen, make, openDialog, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Form, FormRow} from '../net/protocol.js' */

const POLL_MS = 2000;

/** @typedef {(row: FormRow, how?: {press?: string, text?: string}) => void} Press */

/** Whether the dialog shows one of the server's. */
let isServers = false;

/** Takes the place of the button that was pressed. @param {FormRow} row @param {Press} press */
function question(row, press) {
  const field = make('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: false });
  const line = make(
    'div',
    { className: 'buttons' },
    field,
    make('button', { className: 'primary' }, t('OK')),
  );
  const form = make('form', { className: 'stack' }, make('label', {}, row.asks, line));
  form.onsubmit = (event) => {
    event.preventDefault();
    press(row, { text: field.value.trim() });
    field.select();
  };
  return form;
}

/** @param {FormRow} row @param {Press} press */
function drawRow(row, press) {
  const { id, kind, label, value, help, asks } = row;
  const words = make('span', {}, label, help && make('small', { className: 'quiet' }, help));
  const shown = value ? make('strong', {}, value) : undefined;
  if (['note', 'entry'].includes(kind)) return make('p', { className: 'row' }, words, shown);
  if (kind === 'choice') {
    const step = (/** @type {string} */ way, /** @type {string} */ sign) =>
      make(
        'button',
        {
          id: `${way}-${id}`,
          ariaLabel: `${label}: ${way === 'less' ? t('less') : t('more')}`,
          onclick: () => press(row, { press: way }),
        },
        sign,
      );
    return make('div', { className: 'row' }, words, step('less', '‹'), shown, step('more', '›'));
  }
  const button = make(
    'button',
    { id: `row-${id}`, className: kind === 'yes' ? 'row danger' : 'row' },
    words,
    shown,
  );
  button.onclick = () => {
    if (!asks) return press(row);
    const form = question(row, press);
    button.replaceWith(form);
    form.querySelector('input')?.focus();
  };
  return button;
}

/** @param {Omit<Form, 'type' | 'depth'>} form @param {Press} press @param {unknown} version */
function showForm({ title, warning = '', rows }, press, version) {
  setText('form-title', title);
  fill('form-rows', [version, warning, rows], () => [
    !!warning && make('p', { className: 'warning' }, warning),
    ...rows.map((row) => drawRow(row, press)),
  ]);
  if (!isOpen('form')) openDialog('form');
}

/**
 * A question that the server has no form for.
 * @param {string} title
 * @param {string} note
 * @param {string} yes the label of the button that agrees
 * @param {() => void} act
 */
export function confirm(title, note, yes, act) {
  const rows = [
    { id: 0, kind: 'note', label: note },
    { id: 1, kind: 'button', label: t('No') },
    { id: 2, kind: 'yes', label: yes },
  ];
  /** @type {Press} */
  const press = ({ kind }) => {
    closeDialogs();
    if (kind === 'yes') act();
  };
  isServers = false;
  show('form-back', false);
  showForm({ title, rows }, press, performance.now());
}

/** @param {App} app @returns {Part} */
export function formDialog({ session, controls }) {
  /** Whether the next form is one that was asked for by name, and so may open the dialog. */
  let isAwaited = false;
  let askedAt = 0;
  /** How many answers have been typed and taken. A refused one stays, to be put right. */
  let typed = 0;
  let hasSentText = false;

  const ask = (/** @type {object} */ fields) => {
    askedAt = performance.now();
    hasSentText = 'text' in fields;
    session.send({ type: 'form', language, ...fields });
  };
  for (const open of ['abort', 'withdraw', 'claim', 'member', 'sign_in', 'organiser']) {
    controls.commands[open] = () => {
      isAwaited = true;
      ask({ open });
    };
  }
  const { commands } = controls;
  byId('form-back').onclick = () => ask({ press: 'back' });

  /** @param {Form} form */
  const follow = (form) => {
    if (hasSentText) typed++;
    hasSentText = isAwaited = false;
    isServers = true;
    controls.releaseAll();
    show('form-back', form.depth > 1);
    if (form.depth === 0) closeDialogs();
    else showForm(form, ({ id }, how) => ask({ row: id, ...how }), [form.serial, typed]);
    if (form.sequel === 'stop') session.send({ type: 'stop_server' });
    if (form.sequel !== 'bracket') return;
    closeDialogs();
    commands.bracket?.();
  };

  return {
    take(reply) {
      if (reply.type === 'error') hasSentText = false;
      else if (reply.type === 'welcome' && reply.claim) commands.claim?.();
      else if (reply.type === 'form' && (isAwaited || (isServers && isOpen('form')))) follow(reply);
    },
    tick() {
      const isTyping = !!document.querySelector('#form input');
      if (isServers && isOpen('form') && !isTyping && performance.now() - askedAt > POLL_MS)
        ask({});
    },
  };
}
