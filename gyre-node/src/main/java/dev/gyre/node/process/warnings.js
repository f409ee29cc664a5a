'use strict';

const { validateString } = require('../errors/validate');

const { flags } = binding('process');

/**
 * @typedef {Error & { code?: string, detail?: string }} Warning
 * @typedef {{ type?: string, code?: string, detail?: string, ctor?: AnyFunction }} Options
 */

/**
 * @param {any} type
 * @param {any} code
 * @param {any} ctor
 * @returns {Options}
 */
function toOptions(type, code, ctor) {
  if (typeof type === 'function') return { ctor: type };
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) return type;
  return typeof code === 'function' ? { type, ctor: code } : { type, code, ctor };
}

/**
 * @param {string | Warning} given
 * @param {[type?: string | Options | AnyFunction, code?: string | AnyFunction, ctor?: AnyFunction]} rest
 */
function emitWarning(given, ...rest) {
  const { type, code, detail, ctor } = toOptions(rest[0], rest[1], rest[2]);
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  /** @type {Warning} */
  const warning = typeof given === 'string' ? new Error(given) : given;
  if (typeof given === 'string') {
    warning.name = type || 'Warning';
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, ctor ?? emitWarning);
  } else if (!(given instanceof Error)) {
    throw require('../errors/errors').invalidArgType('warning', ['Error', 'string'], given);
  }
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  process.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

/** @param {Warning} warning */
function isSilenced({ name, code }) {
  const disabled = flags['disable-warning'] ?? [];
  if (flags.warnings === false || process.env.NODE_NO_WARNINGS === '1') return true;
  if (name === 'DeprecationWarning' && process.noDeprecation) return true;
  return disabled.includes(name) || disabled.includes(code);
}

/** @param {string} text */
function write(text) {
  const file = flags['redirect-warnings'] ?? process.env.NODE_REDIRECT_WARNINGS;
  try {
    if (file) return require('../fs/fs').appendFileSync(file, text);
  } catch {
    // A warning that cannot be filed is still shown.
  }
  require('./output').print(2, text);
}

/** @param {Warning} warning */
function printWarning(warning) {
  if (!(warning instanceof Error) || isSilenced(warning)) return;
  const isTraced =
    process.traceProcessWarnings ||
    (process.traceDeprecation && warning.name === 'DeprecationWarning');
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  const text = (isTraced && warning.stack) || Error.prototype.toString.call(warning);
  // Tools look for Node's prefix, to tell a warning from an error.
  write(`(node:${process.pid}) ${code}${text}${detail}\n`);
}

/** @type {Set<string>} */
const tried = new Set();

/** @param {string} feature */
function warnExperimental(feature) {
  if (tried.has(feature)) return;
  tried.add(feature);
  const message = `${feature} is an experimental feature and might change at any time`;
  process.emitWarning(message, 'ExperimentalWarning');
}

module.exports = { emitWarning, printWarning, warnExperimental };
