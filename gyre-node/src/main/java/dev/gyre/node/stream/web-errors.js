'use strict';
// Gives web-streams-polyfill's errors Node's codes, and for the common ones Node's words.
// scripts/libraries/web-streams.mjs gives it these in place of the global constructors.

/**
 * A part of the library's message, and then Node's for the same ERR_INVALID_STATE.
 * @type {[RegExp, string?][]}
 */
const STATES = [
  [/exclusive reading|already has a reader/, 'ReadableStream is locked'],
  [/exclusive writing|already has a writer/, 'WritableStream is locked'],
  [/on a locked ReadableStream/, 'The ReadableStream is locked'],
  [/on a locked WritableStream/, 'The WritableStream is locked'],
  [/stream is not in a state that permits|do not close it again/, 'Controller is already closed'],
  [/not in the readable state/, 'ReadableStream is already closed'],
  [/Readable side is not/, 'Unable to enqueue'],
  [/using a released reader/, 'The reader is not attached to a stream'],
  [/using a released writer/, 'Writer is not bound to a WritableStream'],
  [/Reader was released/, 'Reader released'],
  [/Writer was released/, 'Writer has been released'],
  [/closing or closed|not in the writable state/, 'WritableStream is closed'],
  [/already-closing/, 'Failure closing WritableStream'],
  [/destination writable stream closed/, 'Destination WritableStream is closed'],
  [/TransformStream terminated/, 'TransformStream has been terminated'],
  [/Insufficient bytes/, 'Partial read'],
  [/detached|non-zero|invalidated|draining|view's length must|with an object|return an object/],
];

/**
 * Any other error is about an argument's value.
 * @type {[RegExp, string][]}
 */
const CODES = [
  [/can only be used on/, 'ERR_INVALID_THIS'],
  [/Illegal constructor/, 'ERR_ILLEGAL_CONSTRUCTOR'],
  [/highWaterMark is required/, 'ERR_MISSING_OPTION'],
  [/not iterable/, 'ERR_ARG_NOT_ITERABLE'],
  [/options.min must be less/, 'ERR_OUT_OF_RANGE'],
  [
    /is not an? (?!valid|finite)|is required|must be an? (?!finite)|only respond with/,
    'ERR_INVALID_ARG_TYPE',
  ],
];

/**
 * @param {TypeErrorConstructor | RangeErrorConstructor} Type
 * @param {string} message
 */
function streamError(Type, message) {
  const { coded } = require('../errors/errors');
  const state = STATES.find(([pattern]) => pattern.test(message));
  if (state) return coded(Type, 'ERR_INVALID_STATE', `Invalid state: ${state[1] ?? message}`);
  const code = CODES.find(([pattern]) => pattern.test(message))?.[1];
  return coded(Type, code ?? 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * The library calls some with `new` and some without.
 * @param {TypeErrorConstructor | RangeErrorConstructor} Type
 */
const coding = (Type) =>
  function (/** @type {string} */ message) {
    return streamError(Type, message);
  };

module.exports = { RangeError: coding(RangeError), TypeError: coding(TypeError) };
