// The language that this person reads. English is the key to every other language's words, and
// what those lack stays in English. They are loaded before any module that imports this one runs.

import { loadPreferences } from './preferences.js';

const PLURAL_COUNTS = 200; // a larger count has the form of 100 plus its last two digits
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const LABELS = ['aria-label', 'placeholder', 'title', 'data-label'];

/** An export has the page's files in a global. @param {string} name */
async function read(name) {
  const path = `languages/${name}.json`;
  try {
    const exported = Reflect.get(globalThis, 'linefall')?.[`/${path}`];
    return JSON.parse(exported ?? (await (await fetch(path)).text()));
  } catch {
    return undefined;
  }
}

/** The same for all who read one language in one script. @param {string} tag */
function scriptOf(tag) {
  try {
    const { language, script } = new Intl.Locale(tag.replace('_', '-')).maximize();
    return `${language}-${script}`;
  } catch {
    return '';
  }
}

/** Each language's own name, by its tag. @type {Record<string, string>} */
export const languages = (await read('all')) ?? { en: 'English' };

const chosen = new URLSearchParams(location.search).get('language') || loadPreferences().language;
const [wanted = 'en'] = (chosen ? [chosen] : navigator.languages).flatMap((wish) =>
  Object.keys(languages).filter((tag) => scriptOf(tag) === scriptOf(wish)),
);

/** @type {{plurals: string, words: Record<string, string[]>} | undefined} */
const catalogue = wanted === 'en' ? undefined : await read(wanted);
const words = new Map(Object.entries(catalogue?.words ?? {}));

/** The tag of the one in use. */
export const language = catalogue ? wanted : 'en';

/** Keeps right-to-left text from reordering what stands beside it. @param {string} text */
export const isolate = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string} text @param {(string | number)[]} values */
const fillIn = (text, values) =>
  text.replace(/\{(\d)\}/g, (_, index) => isolate(String(values[Number(index)] ?? '')));

/** t('{0} wins', name) @param {string} english @param {(string | number)[]} values */
export const t = (english, ...values) => fillIn(words.get(english)?.[0] ?? english, values);

/**
 * tn('{0} row', '{0} rows', rows). The last value is the count.
 * @param {string} one
 * @param {string} many
 * @param {(string | number)[]} values
 */
export function tn(one, many, ...values) {
  const count = Number(String(values.at(-1)).replace(/\D/g, ''));
  const form = catalogue?.plurals[count < PLURAL_COUNTS ? count : 100 + (count % 100)];
  return fillIn(words.get(one)?.[Number(form)] ?? (count === 1 ? one : many), values);
}

/** With the comma of the language in use. @param {string[]} items */
export const listOf = (items) =>
  items.reduce((list, it) => (list ? t('{0}, {1}', list, it) : it), '');

/**
 * Translates English whose numbers are already filled in, such as a server's "Group B, stage 2". A
 * word without small letters counts as a number.
 * @param {string} english
 */
export function reword(english) {
  /** @type {string[]} */
  const numbers = [];
  const pattern = english.replace(/\d+|\b[A-Z][A-Z\d+]*\b/g, (it) => `{${numbers.push(it) - 1}}`);
  return words.has(pattern) ? t(pattern, ...numbers) : (words.get(english)?.[0] ?? english);
}

/** Translates the text that the page's HTML came with. Call it before any is added. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll('*')) {
    for (const name of LABELS.filter((it) => element.hasAttribute(it)))
      element.setAttribute(name, t(String(element.getAttribute(name))));
    for (const node of element.childNodes) {
      const english = node instanceof Text && node.data.trim().replace(/\s+/g, ' ');
      if (english && words.has(english)) node.textContent = t(english);
    }
  }
}
