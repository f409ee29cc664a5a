'use strict';

const { coded } = require('../errors/errors');

/** A value's own way to show itself may throw. @type {(value: unknown, options?: object) => string} */
function inspect(value, options) {
  const { inspect } = require('../inspect/inspect');
  try {
    return inspect(value, options);
  } catch {
    return inspect(value, { ...options, customInspect: false });
  }
}

/**
 * Wraps what made a test fail. The wrapper has no frames, as they would all be the runner's.
 * @param {any} cause
 * @param {string} failureType
 * @returns {TestFailure}
 */
function failure(cause, failureType) {
  const text = cause?.message ?? cause;
  const message = typeof text === 'string' ? text : inspect(text);
  const error = coded(Error, 'ERR_TEST_FAILURE', message);
  error.stack = `Error [ERR_TEST_FAILURE]: ${message}`;
  return Object.assign(error, { failureType, cause });
}

/** @type {(error: any) => error is TestFailure} */
const isFailure = (error) => error?.code === 'ERR_TEST_FAILURE' && 'failureType' in error;

/** @param {unknown} error */
const asFailure = (error) => (isFailure(error) ? error : failure(error, 'testCodeFailure'));

/** Such a test counts as cancelled, not as failed. @param {TestFailure | undefined} error */
const isCancellation = (error) =>
  ['cancelledByParent', 'testAborted', 'testTimeoutFailure'].includes(error?.failureType ?? '');

/** @type {(message: string, properties?: object) => Error} */
const invalidState = (message, properties) =>
  coded(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`, properties);

module.exports = { asFailure, failure, inspect, invalidState, isCancellation, isFailure };
