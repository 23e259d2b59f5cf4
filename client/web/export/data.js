import { t } from '../language.js';

/**
 * Reads one of the export's files. Each is a script that leaves its data in a global.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export function readData(name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement('script');
    script.src = encodeURIComponent(name);
    script.onload = () => resolve(Reflect.get(globalThis, 'linefall'));
    script.onerror = () => reject(new Error(t('{0} is missing from this folder.', name)));
    document.head.append(script);
  });
}
