'use strict';

const process = require('../process/process');
const { invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateArray, validateObject } = require('../errors/validate');
const { validateOneOf, validateString } = require('../errors/validate');
const { DONT_CONTEXTIFY, createContext, isContext } = require('./contexts');
const { newContext, realmOf, realms } = require('./contexts');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER, warnOnce } = require('./imports');
const { Script } = require('./script');
const { describe, displayingErrors } = require('./sources');

const native = binding('vm');

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** @param {unknown} options */
const withFilename = (options) => (typeof options === 'string' ? { filename: options } : options);

/** @param {unknown} code @param {unknown} [options] */
const createScript = (code, options) => new Script(code, options);

/** @param {unknown} code @param {unknown} [options] */
const runInThisContext = (code, options) =>
  new Script(code, options).runInThisContext(withFilename(options));

/** @param {unknown} code @param {unknown} context @param {unknown} [options] */
function runInContext(code, context, options) {
  realmOf(context);
  return new Script(code, options).runInContext(context, withFilename(options));
}

/** @param {unknown} code @param {unknown} [object] @param {unknown} [options] */
function runInNewContext(code, object, options) {
  return runInContext(code, newContext(object, withFilename(options)), options);
}

/** @param {string} code @param {string[]} [params] @param {any} [options] */
function compileFunction(code, params = [], options = {}) {
  validateString(code, 'code');
  validateArray(params, 'params');
  for (const [i, name] of params.entries()) {
    validateString(name, `params[${i}]`);
    if (!IDENTIFIER.test(name))
      throw invalidArgValue(`params[${i}]`, name, 'must be an identifier');
  }
  validateObject(options, 'options');
  const { parsingContext, contextExtensions = [] } = options;
  const { origin, properties } = describe(code, options, '', () => made);
  const realm = realms.get(parsingContext);
  if (parsingContext !== undefined && realm === undefined) {
    throw invalidArgType('options.parsingContext', 'Context', parsingContext);
  }
  validateArray(contextExtensions, 'options.contextExtensions');
  for (const [i, scope] of contextExtensions.entries()) {
    validateObject(scope, `options.contextExtensions[${i}]`);
  }
  /** @type {AnyFunction} */
  const made = displayingErrors(() =>
    native.compileFunction(realm, code, params, contextExtensions, origin),
  );
  return Object.assign(made, properties);
}

/**
 * The JVM's heap is not divided by context. Each is given an even share, within a range from nothing
 * to all.
 * @param {any} options
 */
function measureMemory(options = {}) {
  warnOnce('vm.measureMemory');
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  validateOneOf(mode, 'options.mode', ['summary', 'detailed']);
  validateOneOf(execution, 'options.execution', ['default', 'eager']);
  const { heapUsed } = process.memoryUsage();
  const count = native.realmCount();
  /** @param {number} parts */
  const share = (parts) => ({
    jsMemoryEstimate: Math.round(heapUsed / parts),
    jsMemoryRange: [0, heapUsed],
  });
  const other = Array.from({ length: count - 1 }, () => share(count));
  const details = mode === 'detailed' && { current: share(count), other };
  return Promise.resolve({ total: share(1), ...details });
}

module.exports = {
  Script,
  createContext,
  createScript,
  runInContext,
  runInNewContext,
  runInThisContext,
  isContext,
  compileFunction,
  measureMemory,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),
};
if (binding('process').flags['experimental-vm-modules']) {
  Object.assign(module.exports, require('./modules'));
}
