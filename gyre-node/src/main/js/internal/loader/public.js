'use strict';

const { find } = require('../builtins');

/**
 * Returns one of Node's public modules, built or not.
 * @param {string} id without `node:`
 * @returns {Record<string, unknown>}
 */
exports.load = (id) =>
  /** @type {Record<string, unknown>} */ (find(id)?.exports ?? require('./unbuilt').load(id));
