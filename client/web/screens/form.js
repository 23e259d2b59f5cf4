// The dialog that asks before a step that costs something: the server's forms, and our own questions.

import { byId, closeDialogs, isOpen, make, openDialog, setText } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Form, FormRow} from '../net/protocol.js' */

/** @param {Omit<Form, 'type' | 'depth'>} form @param {(row: FormRow) => void} press */
function showForm({ title, warning = '', rows }, press) {
  const draw = (/** @type {FormRow} */ row) => {
    if (['note', 'entry'].includes(row.kind)) return make('p', {}, row.label);
    const className = row.kind === 'yes' ? 'danger' : '';
    return make('button', { className, onclick: () => press(row) }, row.label);
  };
  setText('form-title', title);
  byId('form-rows').replaceChildren(
    ...(warning ? [make('p', { className: 'warning' }, warning)] : []),
    ...rows.map(draw),
  );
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
    { id: 1, kind: 'button', label: 'No' },
    { id: 2, kind: 'yes', label: yes },
  ];
  showForm({ title, rows }, ({ kind }) => {
    closeDialogs();
    if (kind === 'yes') act();
  });
}

/** @param {App} app @returns {Part} */
export function formDialog({ session, controls }) {
  for (const open of ['abort', 'withdraw'])
    controls.commands[open] = () => session.send({ type: 'form', open });

  return {
    take(reply) {
      if (reply.type !== 'form') return;
      controls.releaseAll();
      if (reply.depth > 0) showForm(reply, ({ id }) => session.send({ type: 'form', row: id }));
      else if (isOpen('form')) closeDialogs();
    },
  };
}
