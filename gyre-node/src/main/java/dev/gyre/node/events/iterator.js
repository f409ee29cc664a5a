'use strict';
// events.on(): the events of one name, as an async iterator.

const { AbortError, invalidArgType } = require('../errors/errors');
const { validateInteger } = require('../errors/validate');
const { listen, signalOf } = require('./helpers');

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {string[]} [close] events that end the iteration
 * @property {number} [highWaterMark] pause the source when more events than this are waiting
 * @property {number} [lowWaterMark] resume it when fewer than this are
 *
 * @typedef {IteratorResult<unknown[], undefined>} Result
 */

const AsyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}.prototype),
);

/**
 * @param {import('./helpers').Source} source
 * @param {string | symbol} name
 * @param {Options} [options]
 * @returns {AsyncIterableIterator<unknown[]>}
 */
function on(source, name, options = {}) {
  const signal = signalOf(options);
  const { highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1, close = [] } = options;
  validateInteger(highWaterMark, 'options.highWaterMark', 1);
  validateInteger(lowWaterMark, 'options.lowWaterMark', 1);

  /** @type {unknown[][]} */
  const events = [];
  /** @type {PromiseWithResolvers<Result>[]} */
  const readers = [];
  /** @type {{ error: unknown } | undefined} */
  let failure;
  let paused = false;
  let ended = false;

  /** @param {unknown[]} value */
  function hear(...value) {
    if (readers.length > 0) return readers.shift()?.resolve({ value, done: false });
    if (events.push(value) > highWaterMark && !paused) {
      paused = true;
      source.pause();
    }
  }

  function end() {
    ended = true;
    for (const stop of stops.splice(0)) stop();
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failure = { error };
    end();
  }

  function next() {
    const value = events.shift();
    if (value !== undefined) {
      if (paused && events.length < lowWaterMark) {
        paused = false;
        source.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    const failed = failure;
    failure = undefined;
    if (failed) return Promise.reject(failed.error);
    if (ended) return end();
    readers.push(Promise.withResolvers());
    return readers[readers.length - 1].promise;
  }

  const stops = [listen(source, name, hear), ...close.map((event) => listen(source, event, end))];
  if (name !== 'error' && typeof source.on === 'function')
    stops.push(listen(source, 'error', fail));
  if (signal) {
    const abort = () => fail(new AbortError(undefined, { cause: signal.reason }));
    stops.push(listen(signal, 'abort', abort, true));
  }

  return Object.assign(Object.create(AsyncIteratorPrototype), {
    next,
    return: end,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error))
        throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
  });
}

module.exports = { on };
