'use strict';
// The wrappers that turn one kind of function into another.

const process = require('../process/process');
const { validateFunction, validateString } = require('../errors/validate');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

/**
 * Makes a wrapper pass for the function that it wraps, by giving it that one's own properties.
 * @param {AnyFunction} wrapper
 * @param {AnyFunction} wrapped
 * @param {(key: string | symbol, value: unknown) => unknown} [revise] gives a property's new value
 */
function disguise(wrapper, wrapped, revise) {
  for (const key of Reflect.ownKeys(wrapped)) {
    const property = Reflect.getOwnPropertyDescriptor(wrapped, key) ?? {};
    if (revise && 'value' in property) property.value = revise(key, property.value);
    Object.defineProperty(wrapper, key, property);
  }
  return wrapper;
}

/** @param {AnyFunction} takesCallback */
function promising(takesCallback) {
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  const promisified = function (...args) {
    return new Promise((fulfil, fail) => {
      args.push((/** @type {unknown} */ error, /** @type {unknown} */ result) => {
        if (error) fail(error);
        else fulfil(result);
      });
      const returned = Reflect.apply(takesCallback, this, args);
      if (!(returned instanceof Promise)) return;
      const text = 'Calling promisify on a function that returns a Promise is likely a mistake.';
      warn({ given: false, code: 'DEP0174' }, text);
    });
  };
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(takesCallback));
  return disguise(promisified, takesCallback);
}

const standIn = () =>
  require('../loader/absent').standInFor(binding('reflect').callingExpression() ?? '');

/** @param {AnyFunction & { [CUSTOM]?: AnyFunction }} original */
function promisify(original) {
  // Packages promisify as they load what they may never call. If Gyre lacks it, only a call fails.
  if (original === undefined) original = /** @type {AnyFunction} */ (standIn());
  validateFunction(original, 'original');
  const value = original[CUSTOM] || promising(original);
  validateFunction(value, 'util.promisify.custom');
  // The result is its own promised form, so promisifying it again changes nothing.
  Reflect.defineProperty(value, CUSTOM, { value, configurable: true });
  return value;
}
promisify.custom = CUSTOM;

/**
 * Gives a callback the outcome of a promise. It runs as a tick, so that what it throws is uncaught
 * rather than a rejection.
 * @param {PromiseLike<unknown>} promise
 * @param {AnyFunction} callback
 */
function relay(promise, callback) {
  /** @param {unknown} reason a falsy one would read as success, so it goes inside an error */
  const failed = (reason) => {
    if (reason) return callback(reason);
    const text = 'Promise was rejected with falsy value';
    return callback(
      require('../errors/errors').coded(Error, 'ERR_FALSY_VALUE_REJECTION', text, { reason }),
    );
  };
  promise.then(
    (result) => process.nextTick(callback, null, result),
    (reason) => process.nextTick(failed, reason),
  );
}

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  validateFunction(original, 'original');
  /** @type {(this: unknown, ...args: any[]) => void} */
  const callbackified = function (...args) {
    const callback = args.pop();
    validateFunction(callback, 'last argument');
    relay(Reflect.apply(original, this, args), callback.bind(this));
  };
  return disguise(callbackified, original, (key, value) => {
    if (key === 'name' && typeof value === 'string') return `${value}Callbackified`;
    return key === 'length' && typeof value === 'number' ? value + 1 : value;
  });
}

/** @typedef {{ given: boolean, code: string | undefined }} Notice a warning that is given once */

/** @type {Record<string, Notice>} */
const noticeByCode = Object.create(null);

/** @param {string | undefined} code Everything deprecated under one code shares a notice. */
function noticeFor(code) {
  const fresh = { given: false, code };
  return code === undefined ? fresh : (noticeByCode[code] ??= fresh);
}

/**
 * @param {Notice} notice
 * @param {string} message
 * @param {Function} [ctor] the function at whose caller the warning's stack begins
 */
function warn(notice, message, ctor) {
  if (notice.given || process.noDeprecation) return;
  notice.given = true;
  process.emitWarning(message, { type: 'DeprecationWarning', code: notice.code, ctor });
}

/** @type {(message: string, code: string) => void} */
const warnOnce = (message, code) => warn(noticeFor(code), message);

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
  const notice = noticeFor(code);
  /** @type {any} */
  const deprecated = /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
    warn(notice, message, deprecated);
    if (new.target === undefined) return Reflect.apply(original, this, args);
    return Reflect.construct(original, args, new.target);
  };
  if (!modifyPrototype) return deprecated;

  // A deprecated class keeps its statics, and its instances belong to both functions.
  const { length, prototype } = original;
  Object.defineProperty(deprecated, 'length', { value: length });
  deprecated.prototype = prototype || deprecated.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

module.exports = { callbackify, deprecate, promisify, warnOnce };
