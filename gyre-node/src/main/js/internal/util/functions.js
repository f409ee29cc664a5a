'use strict';
// The wrappers that turn one kind of function into another.

const process = require('../../process');
const { validateFunction, validateString } = require('../validate');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/**
 * @param {AnyFunction} promising
 * @returns {AnyFunction}
 */
const markPromising = (promising) =>
  Object.defineProperty(promising, CUSTOM, { value: promising, configurable: true });

const standIn = () =>
  require('../loader/absent').standInFor(binding('reflect').callingExpression() ?? '');

/** @param {AnyFunction & { [CUSTOM]?: AnyFunction }} original */
function promisify(original) {
  // Packages promisify as they load what they may never call. If Gyre lacks it, only a call fails.
  if (original === undefined) original = /** @type {AnyFunction} */ (standIn());
  validateFunction(original, 'original');
  const custom = original[CUSTOM];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromising(custom);
  }

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, result: unknown) => void} */
      const callback = (error, result) => (error ? reject(error) : resolve(result));
      if (Reflect.apply(original, this, [...args, callback]) instanceof Promise) {
        const warning =
          'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(warning, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(markPromising(promisified), Object.getPrototypeOf(original));
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/**
 * A callback would take a falsy reason for success.
 * @param {AnyFunction} callback
 * @param {unknown} reason
 */
function reportRejection(callback, reason) {
  const message = 'Promise was rejected with falsy value';
  callback(
    reason || require('../errors').coded(Error, 'ERR_FALSY_VALUE_REJECTION', message, { reason }),
  );
}

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  validateFunction(original, 'original');

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function callbackified(...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = /** @type {AnyFunction} */ (args.pop()).bind(this);
    Reflect.apply(original, this, args).then(
      (value) => process.nextTick(callback, null, value),
      (reason) => process.nextTick(reportRejection, callback, reason),
    );
  }
  /** @type {PropertyDescriptorMap} */
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

/** @type {Set<unknown>} */
const warnedOf = new Set();

/**
 * @param {string} message
 * @param {string} code
 */
function warnOnce(message, code) {
  if (process.noDeprecation || warnedOf.has(code)) return;
  warnedOf.add(code);
  process.emitWarning(message, 'DeprecationWarning', code);
}

/**
 * @template {Function} F
 * @param {F} original
 * @param {string} message
 * @param {string} [code]
 * @param {{ modifyPrototype?: boolean }} [options]
 * @returns {F}
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let warned = false;

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function deprecated(...args) {
    if (!warned && !process.noDeprecation && !warnedOf.has(code)) {
      warned = true;
      if (code !== undefined) warnedOf.add(code);
      process.emitWarning(message, { type: 'DeprecationWarning', code, ctor: deprecated });
    }
    return new.target
      ? Reflect.construct(original, args, new.target)
      : Reflect.apply(original, this, args);
  }
  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, original);
    if (original.prototype) deprecated.prototype = original.prototype;
    Object.defineProperty(deprecated, 'length', { value: original.length });
  }
  return /** @type {F} */ (/** @type {Function} */ (deprecated));
}

module.exports = { callbackify, deprecate, promisify, warnOnce };
