'use strict';
// Turns source maps on and off.

const { plugins } = require('../loader/commonjs');
const process = require('../process/process');
const { validateBoolean, validateObject } = require('../errors/validate');

let support = Object.freeze({ enabled: false, nodeModules: false, generatedCode: false });

/** The engine's formatter, and the one that maps its call sites first. @type {AnyFunction[]} */
const formatters = [];

/** @param {boolean} enabled */
function formatStacks(enabled) {
  const current = /** @type {AnyFunction} */ (Error.prepareStackTrace);
  // A program's own formatter stays.
  if (current?.name === 'ErrorPrepareStackTrace') {
    formatters.splice(0, 2, current, require('./stacks').mapping(current));
  }
  if (formatters.includes(current)) Error.prepareStackTrace = formatters[Number(enabled)];
}

/**
 * @param {boolean} enabled
 * @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options]
 */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze(
    Object.assign(Object.create(null), { enabled, nodeModules, generatedCode }),
  );
  Object.assign(process, { sourceMapsEnabled: enabled });
  formatStacks(enabled);
  require('../util/call-sites').origins.of = require('./stacks').originOf;
  require('../process/uncaught').places.map = enabled ? require('./stacks').mapSite : undefined;
  /** @type {(name: string, code: string) => void} */
  const note = (name, code) => {
    if (nodeModules || !name.includes('/node_modules/')) require('./registry').note(name, code);
  };
  plugins.onCompile = enabled ? note : undefined;
}

/** @param {boolean} enabled */
const setSourceMapsEnabled = (enabled) =>
  setSourceMapsSupport(enabled, { nodeModules: enabled === true, generatedCode: enabled === true });

module.exports = {
  getSourceMapsSupport: () => support,
  setSourceMapsEnabled,
  setSourceMapsSupport,
};
