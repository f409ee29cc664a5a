'use strict';
// Nearly every package requires this module for one or two members, so the rest load on first use.

const { defineLazy } = require('./internal/lazy');
const { callbackify, deprecate, promisify } = require('./internal/util/functions');

const errors = () => require('./internal/errors');
const inspection = () => require('./internal/inspect');
const mime = () => require('./internal/util/mime');
const systemErrors = () => require('./internal/util/system-errors');
const style = () => require('./internal/util/style');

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
  aborted: () => require('./internal/web/abort').aborted,
  transferableAbortController: () => require('./internal/web/abort').transferableAbortController,
  transferableAbortSignal: () => require('./internal/web/abort').transferableAbortSignal,
  debug: () => require('./internal/util/debuglog').debuglog,
  debuglog: () => require('./internal/util/debuglog').debuglog,
  diff: () => require('./internal/util/diff').diff,
  format: () => inspection().format,
  formatWithOptions: () => inspection().formatWithOptions,
  getSystemErrorMap: () => systemErrors().getSystemErrorMap,
  getSystemErrorMessage: () => systemErrors().getSystemErrorMessage,
  getSystemErrorName: () => systemErrors().getSystemErrorName,
  convertProcessSignalToExitCode: () => systemErrors().convertProcessSignalToExitCode,
  MIMEParams: () => mime().MIMEParams,
  MIMEType: () => mime().MIMEType,
  parseArgs: () => require('./internal/util/parse-args').parseArgs,
  parseEnv: () => require('./internal/util/parse-env').parseEnv,
  inspect: () => inspection().inspect,
  isDeepStrictEqual: () => require('./internal/assert/equality').isDeepStrictEqual,
  stripVTControlCharacters: () => style().stripVTControlCharacters,
  styleText: () => style().styleText,
  types: () => require('./util/types'),
  getCallSites: () => require('./internal/util/call-sites').getCallSites,
  TextDecoder: () => require('./internal/web/encoding').TextDecoder,
  TextEncoder: () => require('./internal/web/encoding').TextEncoder,
});

module.exports = util;
