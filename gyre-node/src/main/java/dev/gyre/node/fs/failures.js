'use strict';
// The errors of fs. Java calls the first two for a system call that failed.

const { codes, systemError } = require('../errors/errno');

const errors = () => require('../errors/errors');

/** @param {Parameters<typeof systemError>} facts */
function describeFailure(...facts) {
  const error = systemError(...facts);
  Error.captureStackTrace(error, describeFailure);
  return error;
}

/**
 * @param {Parameters<typeof systemError>} facts
 * @returns {never}
 */
function throwFailure(...facts) {
  const error = systemError(...facts);
  Error.captureStackTrace(error, throwFailure);
  throw error;
}

/**
 * The error for something that rm or cp refuses to do, in the form of Node's SystemError.
 * @param {string} code
 * @param {string} summary
 * @param {{ code: string, message: string, path: string, syscall: string }} facts
 */
function refusal(code, summary, facts) {
  const { syscall, path } = facts;
  const errno = -codes[facts.code][0];
  const message = `${summary}: ${syscall} returned ${facts.code} (${facts.message}) ${path}`;
  const error = errors().coded(Error, code, message, { info: { ...facts, errno } });
  Object.defineProperty(error, 'name', {
    value: 'SystemError',
    writable: true,
    configurable: true,
  });
  return Object.assign(error, { errno, syscall, path });
}

/** @param {number} size */
const tooLarge = (size) =>
  errors().coded(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`);

/** @param {AbortSignal} signal */
const aborted = (signal) => new (errors().AbortError)(undefined, { cause: signal.reason });

/** @param {string} name */
const notImplemented = (name) =>
  errors().coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${name} method is not implemented`);

/**
 * The error for work that failed, when closing the file may have failed too.
 * @param {NodeJS.ErrnoException} failure
 * @param {Error | null} closing
 */
function withClosing(failure, closing) {
  if (!closing || closing === failure) return failure;
  const both = new AggregateError([failure, closing], failure.message);
  return Object.assign(both, { code: failure.code });
}

module.exports = {
  aborted,
  describeFailure,
  notImplemented,
  refusal,
  throwFailure,
  tooLarge,
  withClosing,
};
