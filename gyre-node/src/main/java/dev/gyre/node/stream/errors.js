'use strict';
// Takes the place of readable-stream's own errors, so that a stream's are like all others.

const errors = require('../errors/errors');
const { unknownEncoding } = require('../buffer/bytes');

const { coded } = errors;

/** @type {Record<string, (...details: string[]) => string>} */
const MESSAGES = {
  ERR_METHOD_NOT_IMPLEMENTED: (method) => `The ${method} method is not implemented`,
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_STREAM_ALREADY_FINISHED: (method) => `Cannot call ${method} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: () => 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: (method) => `Cannot call ${method} after a stream was destroyed`,
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: () => 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: () => 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: () => 'write after end',
};

/** @type {Record<string, AnyFunction>} */
const makers = {
  ERR_INVALID_ARG_TYPE: errors.invalidArgType,
  ERR_INVALID_ARG_VALUE: errors.invalidArgValue,
  ERR_MISSING_ARGS: errors.missingArgs,
  ERR_OUT_OF_RANGE: errors.outOfRange,
  ERR_UNKNOWN_ENCODING: unknownEncoding,
  ERR_STREAM_NULL_VALUES: () =>
    coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  ERR_INVALID_RETURN_VALUE(expected, name, value) {
    const got = errors.describeType(value);
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
    return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  },
};

/**
 * Plain functions, because the library calls them both with and without `new`.
 * @type {Record<string, (...details: string[]) => Error>}
 */
const codes = {};
for (const code of [...Object.keys(MESSAGES), ...Object.keys(makers)]) {
  codes[code] = function (...details) {
    return makers[code]?.(...details) ?? coded(Error, code, MESSAGES[code](...details));
  };
}

/**
 * @param {Error | null | undefined} inner
 * @param {(Error & { code?: string, errors?: unknown }) | null | undefined} outer
 */
function aggregateTwoErrors(inner, outer) {
  if (!inner || !outer || inner === outer) return inner || outer;
  if (!Array.isArray(outer.errors)) {
    return Object.assign(new AggregateError([outer, inner], outer.message), { code: outer.code });
  }
  outer.errors.push(inner);
  return outer;
}

module.exports = { AbortError: errors.AbortError, aggregateTwoErrors, codes };
