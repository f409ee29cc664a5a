'use strict';
// What an EventEmitter does when things go wrong.

const { coded } = require('../errors/errors');

/** @typedef {import('./emitter').Emitter} Emitter */

const captureRejectionSymbol = Symbol.for('nodejs.rejection');

/**
 * Returns what to throw for an 'error' event that has no listener.
 * @param {unknown} error
 */
function unhandledError(error) {
  if (error instanceof Error) return error;
  let shown;
  try {
    shown = require('../inspect/inspect').inspect(error);
  } catch {
    shown = error;
  }
  return coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`, { context: error });
}

/**
 * @param {Emitter} emitter
 * @param {string | symbol} type
 * @param {number} count
 * @param {number} limit
 */
function warnOfLeak(emitter, type, count, limit) {
  const target = require('../inspect/inspect').inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${target}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  const name = 'MaxListenersExceededWarning';
  process.emitWarning(Object.assign(warning, { name, emitter, type, count }));
}

/**
 * Routes the rejection of what a listener returned back to its emitter.
 * @param {Emitter} emitter
 * @param {any} result
 * @param {string | symbol} name
 * @param {unknown[]} args
 * @param {symbol} captures the key of the emitter's own setting
 */
function watch(emitter, result, name, args, captures) {
  /** @param {unknown} error */
  const report = (error) => {
    const handler = Reflect.get(emitter, captureRejectionSymbol);
    if (typeof handler === 'function') return void handler.call(emitter, error, name, ...args);
    // An 'error' listener that rejects must not start the same report again.
    const captured = Reflect.get(emitter, captures);
    Reflect.set(emitter, captures, false);
    try {
      emitter.emit('error', error);
    } finally {
      Reflect.set(emitter, captures, captured);
    }
  };
  try {
    const then = result?.then;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ error) => process.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { unhandledError, warnOfLeak, watch };
