// Building and updating the page. Strings only ever become text nodes.

import { t } from '../language.js';
import { minutes } from '../model/words.js';

/** @typedef {Node | string | false | undefined} Child */

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child !== false && child !== undefined);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...present(children));
  Object.assign(element, properties);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** @param {string} id @param {unknown} shown */
export function show(id, shown) {
  byId(id).hidden = !shown;
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<HTMLElement, string>} */
const filledFrom = new WeakMap();

/**
 * Rebuilds an element's children when `source` has changed. The focus goes back by id.
 * @param {string} id
 * @param {unknown} source all that the children depend on
 * @param {() => Child[]} build
 */
export function fill(id, source, build) {
  const element = byId(id);
  const key = JSON.stringify([source]);
  if (filledFrom.get(element) === key) return;
  filledFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  element.replaceChildren(...present(build()));
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * Enter in a field presses the form's primary button, wherever that stands.
 * @param {string} id
 * @param {(submitter: string) => void} act takes the id of the button used
 */
export function onSubmit(id, act) {
  const form = find(id, HTMLFormElement);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    act(event.submitter?.id ?? '');
  });
  form.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing || !(event.target instanceof HTMLInputElement))
      return;
    event.preventDefault();
    form.requestSubmit(/** @type {HTMLElement | null} */ (form.querySelector('.primary')));
  });
}

/** Makes a button the primary one of its row. @param {string} id */
export function makePrimary(id) {
  for (const button of byId(id).parentElement?.children ?? [])
    button.classList.toggle('primary', button.id === id);
}

/** The second click of two must not undo the first, nor press what has come up under it. */
export function ignoreStrayDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  const check = (/** @type {MouseEvent} */ event) => {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    if (event.detail < 2) first = button;
    if (event.detail < 2 || !button || (button === first && !button.ariaPressed)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', check, { capture: true });
}

/** A name on one line. If it must be cut it loses its middle, as the end may tell it from another. @param {string} name */
export function nameTag(name) {
  const [, head, tail] = /^(.{5,}?)((?:\P{M}\p{M}*){4})$/u.exec(name) ?? [];
  const parts = head ? [make('span', {}, head), make('span', {}, tail)] : [make('span', {}, name)];
  return make('bdi', { className: 'name', title: name }, ...parts);
}

/** @param {string[]} headings @param {{cells: (string | Node)[], marked?: boolean}[]} rows */
export function table(headings, rows) {
  const head = make('tr', {}, ...headings.map((heading) => make('th', { scope: 'col' }, heading)));
  const body = rows.map(({ cells, marked }) =>
    make(
      'tr',
      { className: marked ? 'own' : '' },
      ...cells.map((cell) => make('td', {}, make('bdi', {}, cell))),
    ),
  );
  return make('table', {}, make('thead', {}, head), make('tbody', {}, ...body));
}

/** Keys, and what they do. @param {string[]} keys @param {string} words */
export const keyHint = (keys, words) =>
  make('span', {}, ...keys.map((key) => make('kbd', {}, key)), words);

/** @param {HTMLElement} element */
function showTimeLeft(element) {
  const ms = Math.max(0, Number(element.dataset.endsAt) - performance.now());
  const text = minutes(Math.ceil(ms / 1000));
  if (element.textContent !== text) element.textContent = text;
}

/** The time left, which keeps itself right. @param {number} endsAt by performance.now() */
export function countdown(endsAt) {
  const element = make('time');
  element.dataset.endsAt = String(endsAt);
  showTimeLeft(element);
  return element;
}

export function tickCountdowns() {
  document.querySelectorAll('time').forEach(showTimeLeft);
}

/** @template {HTMLElement} T @param {T} element @param {Record<string, string | number>} values */
export function withVariables(element, values) {
  for (const [name, value] of Object.entries(values))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** An SVG element. @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {string | undefined} name in symbols.svg */
function symbol(name) {
  const svg = shape('svg', { 'aria-hidden': 'true' });
  svg.append(shape('use', { href: `symbols.svg#${name}` }));
  return svg;
}

/**
 * Gives each button that has a label and no text the symbol of its command or control. The menu
 * then chooses the one for mute.
 */
export function addSymbols() {
  for (const button of document.querySelectorAll('button'))
    if (button.matches('[aria-label]:empty'))
      button.append(symbol(button.dataset.command ?? button.dataset.control));
}

/** Puts each dialog's title in a bar with a button that closes it. */
export function addCloseButtons() {
  for (const title of document.querySelectorAll('dialog > h2')) {
    const close = make('button', { className: 'icon', ariaLabel: t('Close') }, symbol('close'));
    const bar = make('form', { method: 'dialog', className: 'heading' }, close);
    title.before(bar);
    bar.prepend(title);
  }
}

/** @param {string} spared the id of one that may stay open */
export function closeDialogs(spared = '') {
  for (const dialog of document.querySelectorAll('dialog'))
    if (dialog.id !== spared) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  find(id, HTMLDialogElement).showModal();
}

export const hasOpenDialog = () => !!document.querySelector('dialog[open]');

/** @param {() => void} act called when a dialog has opened or closed */
export function onDialogChange(act) {
  new MutationObserver(act).observe(document.body, { subtree: true, attributeFilter: ['open'] });
}

/** @param {string} id */
export const isOpen = (id) => find(id, HTMLDialogElement).open;
