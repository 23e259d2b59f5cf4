// A page that is opened from disk may import no file. So modules.js has left the text of each module
// in a global, and this gives each an address from which it can be imported.

{
  /** @type {Record<string, string>} */
  const sources = Reflect.get(globalThis, 'linefall');
  /** @type {Record<string, string>} */
  const addresses = {};

  /** @param {string} path @returns {string} */
  const addressOf = (path) => {
    addresses[path] ??= URL.createObjectURL(new Blob([linked(path)], { type: 'text/javascript' }));
    return addresses[path];
  };
  const linked = (/** @type {string} */ path) =>
    sources[path].replace(
      /from '(\.[^']+)';/g,
      (_, other) => `from '${addressOf(new URL(other, `file://${path}`).pathname)}';`,
    );
  void import(addressOf('/export/results.js'));
}
