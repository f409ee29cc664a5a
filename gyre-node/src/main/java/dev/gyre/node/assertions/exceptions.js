'use strict';
// The judgement behind throws, rejects and their opposites.

const { coded, describeType, invalidArgType, invalidArgValue } = require('../errors/errors');
const { isError, isObject, isRegExp } = require('../reflect/kind');
const { validateFunction } = require('../errors/validate');
const { failed } = require('./error');

/** @typedef {{ thrown: unknown } | undefined} Outcome undefined if nothing was thrown */
/** @typedef {import('./error').Failure} Failure */
/** @typedef {Record<string, unknown>} Bag */

/** @type {(value: unknown, options?: import('node:util').InspectOptions) => string} */
const inspect = (value, options) => require('../inspect/inspect').inspect(value, options);

/**
 * @param {() => unknown} action
 * @returns {Outcome}
 */
function outcomeOf(action) {
  validateFunction(action, 'fn');
  try {
    action();
  } catch (thrown) {
    return { thrown };
  }
}

/** @param {unknown} value */
function isThenable(value) {
  const promise = /** @type {Promise<unknown>} */ (value);
  return (
    isObject(value) && typeof promise.then === 'function' && typeof promise.catch === 'function'
  );
}

/**
 * @param {unknown} source a promise, or a function that returns one
 * @returns {Promise<Outcome>}
 */
async function settlementOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isThenable(promise)) {
    if (promise === source) throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeType(promise)}.`;
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (thrown) {
    return { thrown };
  }
}

/**
 * @param {RegExp} pattern
 * @param {unknown} text
 */
const describeNoMatch = (pattern, text) =>
  `The input did not match the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;

/**
 * @param {unknown} thrown
 * @param {Function} type
 */
function describeWrongClass(thrown, type) {
  const start = `The error is expected to be an instance of "${type.name}". Received`;
  if (!isError(thrown)) return `${start} "${inspect(thrown, { depth: -1 })}"`;
  const name = thrown.constructor?.name || thrown.name;
  const received =
    name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${thrown.message ? `\n\nError message:\n\n${thrown.message}` : ''}`;
}

/**
 * Returns undefined if what was thrown fits, and else a function that says why not.
 * @param {unknown} thrown
 * @param {Function | RegExp} expected a class, a validator or a pattern
 * @returns {(() => string) | undefined}
 */
function objectionTo(thrown, expected) {
  if (typeof expected !== 'function') {
    const text = String(thrown);
    return expected.exec(text) ? undefined : () => describeNoMatch(expected, text);
  }
  if (expected.prototype !== undefined && thrown instanceof expected) return undefined;
  if (Object.prototype.isPrototypeOf.call(Error, expected)) {
    return () => describeWrongClass(thrown, expected);
  }
  const verdict = expected.call({}, thrown);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : '';
  return () =>
    `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}` +
    (isError(thrown) ? `\n\nCaught error:\n\n${thrown}` : '');
}

/** Gives its name to both sides of the diff of an error's properties. */
class Comparison {}

/**
 * Unlike an assignment, this runs no setter of Object.prototype.
 * @type {(bag: Bag, key: string, value: unknown) => void}
 */
const put = (bag, key, value) =>
  void Object.defineProperty(bag, key, { value, enumerable: true, configurable: true });

/**
 * @param {Bag} thrown
 * @param {Bag} expected
 * @param {Failure} failure
 */
function checkProperties(thrown, expected, failure) {
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const [found, wanted] = /** @type {Bag[]} */ ([new Comparison(), new Comparison()]);
  for (const key of keys) {
    const [value, pattern] = [thrown[key], expected[key]];
    if (key in thrown) put(found, key, value);
    const matches = typeof value === 'string' && isRegExp(pattern) && pattern.exec(value);
    put(wanted, key, matches ? value : pattern);
  }
  /** @param {string} key */
  const agrees = (key) =>
    key in thrown &&
    (Object.is(found[key], wanted[key]) ||
      require('./equality').isDeepStrictEqual(found[key], wanted[key]));
  if (keys.every(agrees)) return;
  throw failure.message ? failed(failure) : diffed(failure, found, wanted);
}

/**
 * Returns the failure with a diff of two values as its message.
 * @param {Failure} failure
 * @param {unknown} left
 * @param {unknown} right
 */
function diffed(failure, left, right) {
  const { actual, expected, operator } = failure;
  const error = failed({ ...failure, actual: left, expected: right, operator: 'deepStrictEqual' });
  return Object.assign(error, { actual, expected, operator });
}

/**
 * @param {unknown} thrown
 * @param {string} message
 */
function refuseAmbiguity(thrown, message) {
  if ((isObject(thrown) ? /** @type {Bag} */ (thrown).message : thrown) !== message) return;
  const subject = isObject(thrown) ? 'error message' : 'error';
  const text = `The "error/message" argument is ambiguous. The ${subject} "${message}" is identical to the message.`;
  throw coded(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', text);
}

/**
 * @param {Failure} base
 * @param {Outcome} outcome
 * @param {unknown[]} args what is expected and the message, both optional
 */
function demandError(base, outcome, args) {
  const messageOnly = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = messageOnly ? [undefined, args[0]] : args;
  if (messageOnly) refuseAmbiguity(outcome?.thrown, String(message));
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  const shape = /** @type {Bag | undefined} */ (expected);
  if (outcome === undefined) {
    const what = base.operator === 'rejects' ? 'rejection' : 'exception';
    const details = (shape?.name ? ` (${shape.name})` : '') + (message ? `: ${message}` : '.');
    throw failed({ ...base, expected, message: `Missing expected ${what}${details}` });
  }
  const { thrown } = outcome;
  const failure = { ...base, actual: thrown, expected, message };
  if (typeof expected === 'function' || isRegExp(expected)) {
    const objection = objectionTo(thrown, expected);
    if (objection) throw failed(failure, objection);
  } else if (shape) {
    if (!isObject(thrown)) throw diffed(failure, thrown, expected);
    checkProperties(/** @type {Bag} */ (thrown), shape, failure);
  }
}

/**
 * @param {Failure} base
 * @param {Outcome} outcome
 * @param {unknown[]} args what is unwanted and the message, both optional
 */
function forbidError(base, outcome, args) {
  if (outcome === undefined) return;
  const { thrown } = outcome;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected) {
    if (typeof expected !== 'function' && !isRegExp(expected)) {
      throw invalidArgType('expected', ['Function', 'RegExp'], expected);
    }
    if (objectionTo(thrown, expected)) throw thrown;
  }
  const what = base.operator === 'doesNotReject' ? 'rejection' : 'exception';
  const said = /** @type {Bag | undefined} */ (thrown)?.message;
  const text = `Got unwanted ${what}${message ? `: ${message}` : '.'}\nActual message: "${said}"`;
  throw failed({ ...base, actual: thrown, expected, message: text });
}

module.exports = { demandError, describeNoMatch, forbidError, outcomeOf, settlementOf };
