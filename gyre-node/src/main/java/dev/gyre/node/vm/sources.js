'use strict';
// What a script and a compiled function have in common: their options, and how their errors look.

const { Buffer } = require('../buffer/buffer');
const { invalidArgType } = require('../errors/errors');
const {
  validateBoolean,
  validateInteger,
  validateObject,
  validateString,
} = require('../errors/validate');
const { importerFor } = require('./imports');

const native = binding('vm');

const MAY_IMPORT = /\bimport\s*[(./]/;

/** @param {string} code */
const cachedDataOf = (code) => Buffer.from(native.fingerprint(code));

/**
 * Checks the options, and returns the code's origin and the properties that its owner is to have.
 * @param {string} code
 * @param {any} options
 * @param {string} defaultName
 * @param {() => unknown} owner
 */
function describe(code, options, defaultName, owner) {
  const { filename = defaultName, lineOffset = 0, columnOffset = 0 } = options;
  const { cachedData, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInteger(lineOffset, 'options.lineOffset', -(2 ** 31), 2 ** 31 - 1);
  validateInteger(columnOffset, 'options.columnOffset', -(2 ** 31), 2 ** 31 - 1);
  validateBoolean(produceCachedData, 'options.produceCachedData');
  /** @type {Record<string, unknown>} */
  const properties = {};
  if (ArrayBuffer.isView(cachedData)) {
    const given = new Uint8Array(cachedData.buffer, cachedData.byteOffset, cachedData.byteLength);
    properties.cachedDataRejected = !cachedDataOf(code).equals(given);
  } else if (cachedData !== undefined) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  } else if (produceCachedData) {
    Object.assign(properties, { cachedData: cachedDataOf(code), cachedDataProduced: true });
  }
  const serve = importerFor(options.importModuleDynamically, filename, owner);
  // Code with no importer of its own is parsed once for all who compile it.
  const importer = MAY_IMPORT.test(code) ? serve : undefined;
  const origin = { filename: filename || '<anonymous>', lineOffset, columnOffset, importer };
  return { origin, properties };
}

/**
 * @param {any} options
 * @returns {[timeout: number, breakOnSigint: boolean]}
 */
function limitsOf(options) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  return [timeout ?? 0, breakOnSigint];
}

const marked = new WeakSet();

/**
 * Does the work, and puts the line that an error came from above its stack.
 * @template T
 * @param {() => T} work
 */
function displayingErrors(work) {
  try {
    return work();
  } catch (/** @type {any} */ error) {
    const site = marked.has(error) ? undefined : native.siteOf(error);
    if (site !== undefined && typeof error.stack === 'string') {
      const before = site.text.slice(0, site.column - 1).replace(/\bthrow\s+$/, '');
      const excerpt = `${site.file}:${site.line}\n${site.text}\n${before.replace(/[^\t]/g, ' ')}^`;
      Reflect.set(error, 'stack', `${excerpt}\n\n${error.stack}`);
      marked.add(error);
    }
    throw error;
  }
}

module.exports = { cachedDataOf, describe, displayingErrors, limitsOf };
