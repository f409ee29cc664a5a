'use strict';
// Nearly every package requires this module for one or two members, so the rest load on first use.

const { defineLazy } = require('../lazy/lazy');
const { callbackify, deprecate, promisify } = require('./functions');

const errors = () => require('../errors/errors');
const inspection = () => require('../inspect/inspect');
const mime = () => require('./mime');
const systemErrors = () => require('./system-errors');
const style = () => require('./style');

/**
 * @param {Function} child
 * @param {Function} parent
 */
function inherits(child, parent) {
  if (child === undefined || child === null)
    throw errors().invalidArgType('ctor', 'Function', child);
  if (parent === undefined || parent === null) {
    throw errors().invalidArgType('superCtor', 'Function', parent);
  }
  if (parent.prototype === undefined) {
    throw errors().invalidArgType('superCtor.prototype', 'Object', undefined);
  }
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/**
 * @param {Record<string, unknown>} target
 * @param {unknown} source
 */
function extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const [key, value] of Object.entries(source)) target[key] = value;
  return target;
}

const util = {
  _extend: deprecate(
    extend,
    'The `util._extend` API is deprecated. Please use Object.assign() instead.',
    'DEP0060',
  ),
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  callbackify,
  deprecate,
  inherits,
  promisify,
  /** @param {unknown} input */
  toUSVString: (input) => `${input}`.toWellFormed(),
};

defineLazy(util, {
  aborted: () => require('../web/abort').aborted,
  transferableAbortController: () => require('../web/abort').transferableAbortController,
  transferableAbortSignal: () => require('../web/abort').transferableAbortSignal,
  debug: () => require('./debuglog').debuglog,
  debuglog: () => require('./debuglog').debuglog,
  diff: () => require('./diff').diff,
  format: () => inspection().format,
  formatWithOptions: () => inspection().formatWithOptions,
  getSystemErrorMap: () => systemErrors().getSystemErrorMap,
  getSystemErrorMessage: () => systemErrors().getSystemErrorMessage,
  getSystemErrorName: () => systemErrors().getSystemErrorName,
  convertProcessSignalToExitCode: () => systemErrors().convertProcessSignalToExitCode,
  MIMEParams: () => mime().MIMEParams,
  MIMEType: () => mime().MIMEType,
  parseArgs: () => require('./parse-args').parseArgs,
  parseEnv: () => require('./parse-env').parseEnv,
  inspect: () => inspection().inspect,
  isDeepStrictEqual: () => require('../assertions/equality').isDeepStrictEqual,
  stripVTControlCharacters: () => style().stripVTControlCharacters,
  styleText: () => style().styleText,
  types: () => require('./types'),
  getCallSites: () => require('./call-sites').getCallSites,
  TextDecoder: () => require('../text/encoding').TextDecoder,
  TextEncoder: () => require('../text/encoding').TextEncoder,
});

module.exports = util;
