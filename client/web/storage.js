// The browser's storage. It may be switched off, full or damaged, and the page then plays without.

/** @typedef {'localStorage' | 'sessionStorage'} Area */

/** Servers in different folders of one site must not be shown each other's secrets. */
const PREFIX = `linefall.${new URL('.', location.href).pathname.slice(1)}`;

/**
 * @template {object} T
 * @param {Area} area
 * @param {string} key
 * @param {T} defaults
 * @returns {T} the defaults, overlaid with each stored member that has the same type
 */
export function load(area, key, defaults) {
  try {
    const stored = JSON.parse(window[area].getItem(PREFIX + key) ?? '{}');
    const entries = Object.entries(defaults).map(([name, value]) => {
      const fits = stored[name] !== null && typeof stored[name] === typeof value;
      return [name, fits ? stored[name] : value];
    });
    return Object.fromEntries(entries);
  } catch {
    return { ...defaults };
  }
}

/** @param {Area} area @param {string} key @param {object} value */
export function save(area, key, value) {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch (error) {
    console.warn(`This browser will not remember the ${key}:`, error);
  }
}
