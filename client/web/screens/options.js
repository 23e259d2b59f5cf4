// This browser's own options: handling, looks, sound and bindings.

import {
  bind,
  codesOf,
  controlOf,
  CONTROLS,
  firstKeyOf,
  nameOf,
  unbind,
} from '../input/bindings.js';
import { language, languages, t } from '../language.js';
import { savePreferences } from '../preferences.js';
import { byId, fill, isOpen, make, openDialog } from './dom.js';
import { notify } from './notice.js';
import { offerTrial } from './trial.js';
/** @import {App, Part} from '../app.js' */

const RATES = /** @type {const} */ ([
  {
    name: 'das',
    label: t('Repeat delay (DAS)'),
    min: 10,
    max: 1000,
    help: t('How long left or right is held before it repeats.'),
  },
  {
    name: 'arr',
    label: t('Repeat interval (ARR)'),
    min: 0,
    max: 500,
    help: t('Time between repeats. Under 8 ms: straight to the wall.'),
  },
  {
    name: 'softDrop',
    label: t('Soft drop interval'),
    min: 0,
    max: 500,
    help: t('Time between rows. Under 8 ms: straight to the floor.'),
  },
  {
    name: 'dropPause',
    label: t('Pause after a drop'),
    min: 0,
    max: 500,
    help: t('How long held keys wait before they move the next piece.'),
  },
  {
    name: 'dropGuard',
    label: t('Late-drop guard'),
    min: 0,
    max: 500,
    help: t('Ignore a drop this soon after a piece has locked by itself. 0: off.'),
  },
]);

const SWITCHES = /** @type {const} */ ([
  { name: 'ghost', label: t('Ghost piece') },
  { name: 'effects', label: t('Effects') },
  { name: 'colorblind', label: t('Colour-blind marks') },
  { name: 'muted', label: t('Mute') },
  { name: 'touch', label: t('Touch buttons') },
  { name: 'gestures', label: t('Touch gestures') },
]);

/** The page starts again in the new language, and keeps its seat. @param {App['preferences']} preferences */
function languageField(preferences) {
  const choices = Object.entries({ '': t('auto'), ...languages });
  const select = make(
    'select',
    { id: 'language' },
    ...choices.map(([tag, name]) => new Option(name, tag)),
  );
  const address = new URL(location.href);
  select.value = preferences.language || address.searchParams.has('language') ? language : '';
  select.onchange = () => {
    savePreferences(Object.assign(preferences, { language: select.value }));
    // Storage may be switched off, so the address has it too.
    if (select.value) address.searchParams.set('language', select.value);
    else address.searchParams.delete('language');
    history.replaceState(null, '', address);
    location.reload();
  };
  const help = t('Each person has their own. A model made the translations.');
  return make(
    'label',
    {},
    make('span', {}, t('Language'), make('small', { className: 'quiet' }, help)),
    select,
  );
}

/** @param {App} app @returns {Part} */
export function optionsDialog(app) {
  const { preferences, controls } = app;
  /** The control that waits for its new key. */
  let listening = '';
  const changed = () => {
    savePreferences(preferences);
    app.render();
  };

  /** @param {RATES[number]} rate */
  const rateField = ({ name, label, min, max, help }) => {
    const limits = { min: String(min), max: String(max), required: true };
    const input = make('input', {
      id: `option-${name}`,
      type: 'number',
      ...limits,
      value: String(preferences[name]),
    });
    input.onchange = () => {
      if (!input.reportValidity()) return;
      preferences[name] = input.valueAsNumber;
      changed();
    };
    return make(
      'label',
      {},
      make('span', {}, `${label} · ms`, make('small', { className: 'quiet' }, help)),
      input,
    );
  };

  /** @param {SWITCHES[number]} option */
  const switchField = ({ name, label }) => {
    const input = make('input', { type: 'checkbox', role: 'switch', checked: preferences[name] });
    input.onchange = () => {
      preferences[name] = input.checked;
      changed();
    };
    return make('label', {}, label, input);
  };

  /** Says so if that takes the key from another control. @param {string} control @param {string} code */
  const give = (control, code) => {
    const loser = controlOf(preferences, code);
    bind(preferences, control, code);
    if (!loser || loser === control) return;
    const names = [nameOf(preferences, code), CONTROLS[loser].label];
    if (firstKeyOf(preferences, loser)) notify(t('{0} was taken from "{1}"', ...names));
    else notify(t('{0} was taken from "{1}", which now has no key', ...names));
  };

  /** @param {string} control empty to stop */
  const listen = (control) => {
    listening = control;
    const capture = (/** @type {string} */ code) => {
      if (code !== 'Escape') give(control, code);
      listen('');
    };
    controls.capture = control ? capture : undefined;
    changed();
  };

  /** @param {string} control */
  const bindingRow = (control) => {
    const { label } = CONTROLS[control];
    const keys = codesOf(preferences, control).map((code) => {
      const name = nameOf(preferences, code);
      const onclick = () => {
        unbind(preferences, code);
        byId(`bind-${control}`).focus();
        changed();
      };
      return make(
        'button',
        {
          className: 'key',
          title: t('Remove'),
          ariaLabel: t('Remove {0} from {1}', name, label),
          onclick,
        },
        name,
      );
    });
    const lack =
      !firstKeyOf(preferences, control) && make('small', { className: 'warning' }, t('no key'));
    const waits = listening === control;
    const ariaLabel = waits ? t('Press a key for {0}', label) : t('Add a key for {0}', label);
    const add = make(
      'button',
      { id: `bind-${control}`, ariaLabel, onclick: () => listen(waits ? '' : control) },
      waits ? t('Press a key…') : '+',
    );
    return make('li', {}, make('div', {}, label, lack), ...keys, add);
  };

  controls.commands.options = () => {
    byId('option-fields').replaceChildren(
      languageField(preferences),
      ...RATES.map(rateField),
      ...SWITCHES.map(switchField),
    );
    openDialog('options');
    app.render();
  };
  offerTrial(controls);
  byId('options').addEventListener('close', () => listen(''));
  byId('reset-keys').onclick = () => {
    preferences.keys = {};
    listen('');
  };

  return {
    render() {
      if (!isOpen('options')) return;
      fill('bindings', [preferences.keys, listening], () => Object.keys(CONTROLS).map(bindingRow));
    },
  };
}
