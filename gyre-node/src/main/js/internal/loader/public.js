'use strict';

const { find } = require('../builtins');

/**
 * Returns one of Node's public modules, built or not, or one that a Java host gave.
 * @param {string} id without `node:`
 * @returns {Record<string, unknown>}
 */
exports.load = (id) => {
  if (id.startsWith('java:')) return require('../embed/host').javaModule(id);
  const exports = find(id)?.exports ?? require('./unbuilt').load(id);
  return /** @type {Record<string, unknown>} */ (exports);
};
