'use strict';
// The assertions. They are methods, for an Assert instance's options apply to those called on it.

const { failed } = require('./error');

const equality = () => require('./equality');
const errors = () => require('../errors/errors');
const exceptions = () => require('./exceptions');
/** @param {unknown} value */
const inspect = (value) => require('../inspect/inspect').inspect(value);

/** @typedef {{ diff?: string, skipPrototype?: boolean }} Options */

/** @type {WeakMap<object, Options>} */
const optionsOf = new WeakMap();

/**
 * Starts the description of a failure.
 * @param {Function} assertion
 * @param {object} receiver
 * @returns {import('./error').Failure}
 */
const at = (assertion, receiver) => ({
  operator: assertion.name,
  stackStartFn: assertion,
  diff: optionsOf.get(receiver)?.diff,
});

/**
 * @param {string} name
 * @param {(actual: unknown, expected: unknown, skipPrototype?: boolean) => boolean} holds
 * @param {string} [operator]
 */
function comparison(name, holds, operator = name) {
  const { [name]: assertion } = {
    /**
     * @param {unknown} actual
     * @param {unknown} expected
     * @param {string | Error} [message]
     */
    [name](actual, expected, message) {
      if (arguments.length < 2) throw errors().missingArgs('actual', 'expected');
      if (holds(actual, expected, optionsOf.get(this)?.skipPrototype)) return;
      throw failed({ ...at(assertion, this), actual, expected, message, operator });
    },
  };
  return assertion;
}

/** @type {(a: unknown, b: unknown) => boolean} */
// eslint-disable-next-line eqeqeq -- This is what assert.equal means.
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/** Quotes the line of the failed call that has its opening parenthesis. */
function describeFalsyCall() {
  const lines = binding('reflect').callingExpression()?.split('\n');
  const line = lines?.find((each) => each.includes('('))?.trim();
  if (line === undefined) return undefined;
  const printable = Array.from(line.startsWith('.') ? line.slice(1) : line, (letter) =>
    letter < ' ' && letter !== '\t' ? JSON.stringify(letter).slice(1, -1) : letter,
  );
  return `The expression evaluated to a falsy value:\n\n  ${printable.join('')}\n`;
}

/**
 * @param {Function} stackStartFn
 * @param {unknown[]} args a value and a message
 */
function demandTruth(stackStartFn, args) {
  if (args[0]) return;
  const [actual, message] = args;
  if (require('../reflect/kind').isError(message)) throw message;
  const failure = { actual, expected: true, message, operator: '==', stackStartFn };
  if (args.length === 0) throw failed(failure, () => 'No value argument passed to `assert.ok()`');
  throw failed(failure, message === undefined || message === null ? describeFalsyCall : undefined);
}

/**
 * @param {import('./error').Failure} base
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {unknown} message
 */
function checkMatch(base, actual, expected, message) {
  if (!require('../reflect/kind').isRegExp(expected)) {
    throw errors().invalidArgType('regexp', 'RegExp', expected);
  }
  const wanted = base.operator === 'match';
  if (typeof actual === 'string' && (expected.exec(actual) !== null) === wanted) return;
  throw failed({ ...base, actual, expected, message }, () => {
    if (typeof actual !== 'string') {
      return `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
    }
    const text = exceptions().describeNoMatch(expected, actual);
    return wanted ? text : text.replace('did not match', 'was expected to not match');
  });
}

/**
 * Continues a stack with that of the error that caused it, in place of the frames they share.
 * @param {Error} error
 * @param {unknown} earlier
 */
function joinStacks(error, earlier) {
  if (typeof earlier !== 'string' || !earlier.includes('\n    at')) return error;
  const frames = earlier.slice(earlier.indexOf('\n    at') + 1).split('\n');
  const own = String(error.stack).split('\n');
  const shared = frames.find((frame) => own.includes(frame));
  error.stack = [...(shared ? own.slice(0, own.indexOf(shared)) : own), ...frames].join('\n');
  return error;
}

let warnedOfFail = false;

function warnOfFail() {
  if (warnedOfFail) return;
  warnedOfFail = true;
  require('../process/process').emitWarning(
    'assert.fail() with more than one argument is deprecated. Please use assert.strictEqual() instead or only pass a message.',
    'DeprecationWarning',
    'DEP0094',
  );
}

const assertions = {
  /** @param {unknown[]} args */
  ok(...args) {
    demandTruth(assertions.ok, args);
  },

  /** @param {[unknown?, unknown?, unknown?, string?, Function?]} args a message, or the old form */
  fail(...args) {
    const base = at(assertions.fail, this);
    if (args.length < 2) throw failed({ ...base, message: args[0] }, () => 'Failed');
    warnOfFail();
    const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail', start] = args;
    throw failed({
      ...base,
      actual,
      expected,
      message,
      operator,
      stackStartFn: start ?? assertions.fail,
    });
  },

  equal: comparison('equal', isLooselyEqual, '=='),
  notEqual: comparison('notEqual', (a, b) => !isLooselyEqual(a, b), '!='),
  deepEqual: comparison('deepEqual', (a, b) => equality().isDeepEqual(a, b)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !equality().isDeepEqual(a, b)),
  deepStrictEqual: comparison('deepStrictEqual', (...args) =>
    equality().isDeepStrictEqual(...args),
  ),
  notDeepStrictEqual: comparison(
    'notDeepStrictEqual',
    (...args) => !equality().isDeepStrictEqual(...args),
  ),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) =>
    equality().isPartiallyEqual(a, b),
  ),

  /** @type {(string: string, regexp: RegExp, message?: string | Error) => void} */
  match(string, regexp, message) {
    checkMatch(at(assertions.match, this), string, regexp, message);
  },

  /** @type {(string: string, regexp: RegExp, message?: string | Error) => void} */
  doesNotMatch(string, regexp, message) {
    checkMatch(at(assertions.doesNotMatch, this), string, regexp, message);
  },

  /** @type {(action: () => unknown, ...args: unknown[]) => void} */
  throws(action, ...args) {
    exceptions().demandError(at(assertions.throws, this), exceptions().outcomeOf(action), args);
  },

  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  async rejects(source, ...args) {
    const outcome = await exceptions().settlementOf(source);
    exceptions().demandError(at(assertions.rejects, this), outcome, args);
  },

  /** @type {(action: () => unknown, ...args: unknown[]) => void} */
  doesNotThrow(action, ...args) {
    exceptions().forbidError(
      at(assertions.doesNotThrow, this),
      exceptions().outcomeOf(action),
      args,
    );
  },

  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  async doesNotReject(source, ...args) {
    const outcome = await exceptions().settlementOf(source);
    exceptions().forbidError(at(assertions.doesNotReject, this), outcome, args);
  },

  /** @param {Partial<Error> | null | undefined} actual */
  ifError(actual) {
    if (actual === null || actual === undefined) return;
    const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
    const what = hasMessage ? actual.message || (actual.constructor?.name ?? '') : inspect(actual);
    const message = `ifError got unwanted exception: ${what}`;
    const error = failed({ ...at(assertions.ifError, this), actual, expected: null, message });
    throw joinStacks(error, actual.stack);
  },
};

module.exports = { assertions, demandTruth, optionsOf };
