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
import { savePreferences } from '../preferences.js';
import { byId, fill, isOpen, make, openDialog } from './dom.js';
import { notify } from './notice.js';
import { offerTrial } from './trial.js';
/** @import {App, Part} from '../app.js' */

const RATES = /** @type {const} */ ([
  {
    name: 'das',
    label: 'DAS (ms)',
    min: 10,
    max: 1000,
    help: 'The wait before a held key repeats',
  },
  { name: 'arr', label: 'ARR (ms)', min: 0, max: 500, help: 'Between repeats; 0 goes to the wall' },
  {
    name: 'softDrop',
    label: 'Soft drop (ms)',
    min: 0,
    max: 500,
    help: 'Between rows; 0 goes to the floor',
  },
  {
    name: 'dropPause',
    label: 'Pause after a drop (ms)',
    min: 0,
    max: 500,
    help: 'Before held keys move the next piece',
  },
  {
    name: 'dropGuard',
    label: 'Late-drop guard (ms)',
    min: 0,
    max: 500,
    help: 'No drop so soon after a lock by itself',
  },
]);
const SWITCHES = /** @type {const} */ ([
  { name: 'ghost', label: 'Ghost piece' },
  { name: 'effects', label: 'Effects' },
  { name: 'colorblind', label: 'Colour-blind marks' },
  { name: 'muted', label: 'Mute' },
  { name: 'touch', label: 'Touch buttons' },
  { name: 'gestures', label: 'Touch gestures' },
]);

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
      make('span', {}, label, make('small', { className: 'quiet' }, help)),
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
    const rest = firstKeyOf(preferences, loser) ? '' : ' That now has no key.';
    notify(`${nameOf(preferences, code)} was taken from “${CONTROLS[loser].label}”.${rest}`);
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
        { className: 'key', title: 'Remove', ariaLabel: `Remove ${name} from ${label}`, onclick },
        name,
      );
    });
    const lack =
      !firstKeyOf(preferences, control) && make('small', { className: 'warning' }, 'No key');
    const waits = listening === control;
    const ariaLabel = waits ? `Press a key for ${label}` : `Add a key for ${label}`;
    const add = make(
      'button',
      { id: `bind-${control}`, ariaLabel, onclick: () => listen(waits ? '' : control) },
      waits ? 'Press a key…' : '+',
    );
    return make('li', {}, make('div', {}, label, lack), ...keys, add);
  };

  controls.commands.options = () => {
    byId('option-fields').replaceChildren(...RATES.map(rateField), ...SWITCHES.map(switchField));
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
