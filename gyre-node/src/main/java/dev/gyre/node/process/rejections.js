'use strict';
// What becomes of a rejection that nothing handled, in each mode of --unhandled-rejections.

const process = require('./process');
const { describe, emit, uncaughtRejection } = require('./uncaught');

const { flags } = binding('process');

const WARNING = 'UnhandledPromiseRejectionWarning';

// Programs and their tests match on Node's wording.
const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/** @type {WeakMap<Promise<unknown>, number>} */
const ids = new WeakMap();
let lastId = 0;

/** @type {(reason: unknown) => reason is Error} */
const hasStack = (reason) =>
  typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

/** @param {unknown} reason */
function toError(reason) {
  if (hasStack(reason)) return reason;
  const error = new Error(`${ORIGIN} The promise rejected with the reason "${describe(reason)}".`);
  error.name = 'UnhandledPromiseRejection';
  error.stack = `${error.name}: ${error.message}`;
  return Object.assign(error, { code: 'ERR_UNHANDLED_REJECTION' });
}

/** @param {unknown} reason */
function warn(reason) {
  process.emitWarning(hasStack(reason) ? `${reason.stack}` : describe(reason), WARNING);
  const warning = new Error(`Unhandled promise rejection. ${ORIGIN} (rejection id: ${lastId})`);
  warning.name = WARNING;
  if (hasStack(reason)) warning.stack = reason.stack;
  process.emitWarning(warning);
}

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 */
function unhandledRejection(promise, reason) {
  const mode = flags['unhandled-rejections'] ?? 'throw';
  ids.set(promise, ++lastId);
  if (mode === 'strict') uncaughtRejection(toError(reason));
  const wasHeard = emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (wasHeard && mode !== 'warn')) return;
  if (mode === 'throw') return uncaughtRejection(toError(reason));
  warn(reason);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

/** @param {Promise<unknown>} promise */
function rejectionHandled(promise) {
  if (emit('rejectionHandled', promise)) return;
  const message = `Promise rejection was handled asynchronously (rejection id: ${ids.get(promise)})`;
  process.emitWarning(message, 'PromiseRejectionHandledWarning');
}

module.exports = { rejectionHandled, unhandledRejection };
