'use strict';

const { validateObject } = require('../errors/validate');

const DIFFED = ['strictEqual', 'deepStrictEqual', 'partialDeepStrictEqual'];

/**
 * @typedef {object} Failure
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {unknown} [message]
 * @property {string} [operator]
 * @property {Function} [stackStartFn]
 * @property {string} [diff]
 */

/**
 * Copies an error without its stack, which would drown the real difference in a diff.
 * @param {Error} error
 * @returns {Error}
 */
function withoutStack(error) {
  const copy = Object.create(Object.getPrototypeOf(error), {
    message: { value: error.message, writable: true },
  });
  if (Object.hasOwn(error, 'cause')) {
    const { cause } = error;
    const value = cause instanceof Error ? withoutStack(cause) : cause;
    Object.defineProperty(copy, 'cause', { value, writable: true });
  }
  return Object.assign(copy, error);
}

/** @param {Failure} failure */
function messageFor({ actual, expected, message, operator, diff }) {
  const given = message !== undefined && message !== null;
  if (given && !DIFFED.includes(String(operator))) return String(message);
  if (actual instanceof Error && expected instanceof Error) {
    [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  }
  const heading = message ? String(message) : undefined;
  return require('./explain').explain({
    actual,
    expected,
    operator,
    heading,
    full: diff === 'full',
  });
}

/** @param {unknown} value */
function abridge(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n');
  if (lines.length > 10) return [...lines.slice(0, 10), '...'].join('\n');
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

class AssertionError extends Error {
  /** @param {Failure & { stackStartFunction?: Function }} options */
  constructor(options) {
    validateObject(options, 'options');
    super(messageFor(options));
    this.generatedMessage = !options.message;
    this.code = 'ERR_ASSERTION';
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
    this.diff = options.diff ?? 'simple';
    // The stack's first line shows the code, and is fixed when the stack is first read.
    const value = 'AssertionError [ERR_ASSERTION]';
    const name = { __proto__: null, value, writable: true, configurable: true };
    Object.defineProperty(this, 'name', name);
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction ?? new.target);
    void this.stack;
    this.name = 'AssertionError';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message already shows the two values, so here they are kept short.
   * @param {number} _depth
   * @param {import('node:util').InspectOptions} options
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridge(actual), expected: abridge(expected) });
    try {
      return require('../inspect/inspect').inspect(this, {
        ...options,
        customInspect: false,
        depth: 0,
      });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

/**
 * Returns the error to throw: the program's own if it gave one as the message.
 * @param {Failure} failure
 * @param {() => string | undefined} [describe] makes the message if the program gave none
 * @returns {Error}
 */
function failed(failure, describe) {
  if (failure.message instanceof Error) return failure.message;
  if (failure.message || describe === undefined) return new AssertionError(failure);
  const error = new AssertionError({ ...failure, message: describe() });
  error.generatedMessage = true;
  return error;
}

module.exports = { AssertionError, failed };
