// The room's settings. Each field comes from a row of the server's table.

import { t } from '../language.js';
import { fumenProblem, QUEUE_TEXT_MAX, unwrap } from '../model/fumen.js';
import { byId, fill, find, make, show } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Setting, SettingValue} from '../net/protocol.js' */

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * A type that this page does not know is typed as text.
 * @param {Setting} setting
 * @returns {Field}
 */
function fieldFor({ type, choices = [], min, max }) {
  if (type === 'choice')
    return make('select', {}, ...choices.map((choice) => new Option(t(choice), choice)));
  if (type === 'flag') return make('input', { type: 'checkbox', role: 'switch' });
  if (type === 'number')
    return make('input', { type, min: String(min), max: String(max), required: true });
  if (type === 'pieces') return make('input', { maxLength: QUEUE_TEXT_MAX });
  return make(
    'input',
    type === 'seed' ? { inputMode: 'numeric', placeholder: t('fresh each round') } : {},
  );
}

/** @param {Field} field @returns {SettingValue} */
function read(field) {
  if (field instanceof HTMLInputElement && field.type === 'checkbox') return field.checked;
  return field.type === 'number' ? Number(field.value) : field.value.trim() || null;
}

/** @param {Field} field @param {SettingValue | undefined} value */
function write(field, value) {
  if (field instanceof HTMLInputElement && field.type === 'checkbox') field.checked = !!value;
  else field.value = String(value ?? '');
}

/** @param {App} app @returns {Part} */
export function roomSettings(app) {
  const { model, session } = app;
  /**
   * Fields with a change that the server has not confirmed, which a change in the room must not
   * wipe.
   */
  const unconfirmed = new Set();
  const rows = model.about.settings.map((setting) => {
    const field = fieldFor(setting);
    field.id = `setting-${setting.name}`;
    if (setting.name === 'goal') field.setAttribute('list', 'goals');
    field.oninput = () => unconfirmed.add(field);
    field.onblur = () => unconfirmed.delete(field) && app.render();
    field.onchange = () => {
      if (setting.type === 'fumen') {
        field.value = unwrap(field.value);
        field.setCustomValidity(fumenProblem(field.value, model.about));
      }
      if (!field.reportValidity()) return;
      session.deliver({ type: 'configure', settings: { [setting.name]: read(field) } });
    };
    return { ...setting, field, label: make('label', {}, t(setting.label), field) };
  });
  const houseRules = rows.filter((row) => row.house_rule);
  byId('house-rules').append(...houseRules.map((row) => row.label));
  app.controls.commands.usual_rules = () =>
    session.deliver({
      type: 'configure',
      settings: Object.fromEntries(houseRules.map(({ name }) => [name, null])),
    });

  return {
    take(reply) {
      if (reply.type === 'error' && reply.request === 'configure') unconfirmed.clear();
    },
    render() {
      if (app.screen !== 'lobby' || !model.room) return;
      const { settings } = model.room;
      const unlisted = Object.entries(settings).filter(
        ([name]) => !rows.some((row) => row.name === name),
      );
      fill('room-settings', unlisted, () => [
        ...rows.filter((row) => !row.house_rule).map((row) => row.label),
        ...unlisted.map(([name, value]) => make('p', {}, `${name}: ${value}`)),
      ]);
      for (const id of ['room-settings', 'house-rules'])
        find(id, HTMLFieldSetElement).disabled = !model.isOwner;
      show('usual-rules', model.isOwner && houseRules.some(({ name }) => name in settings));
      const fixed = model.about.rules[settings.rules]?.fixed ?? [];
      const { goals = [], settings: offered } = model.mode;
      fill('goals', goals, () => goals.map((goal) => new Option(String(goal))));
      for (const { name, field, label } of rows) {
        label.hidden = offered?.includes(name) === false || fixed.includes(name);
        if (read(field) === model.setting(name)) unconfirmed.delete(field);
        if (!unconfirmed.has(field)) write(field, model.setting(name));
      }
    },
  };
}
