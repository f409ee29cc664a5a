'use strict';

const { AbortError, illegalConstructor, invalidThis } = require('../errors/errors');
const { Immediate } = require('./immediate');
const { Timeout } = require('./timeout');
const validate = require('../errors/validate');

/** @typedef {{ signal?: AbortSignal, ref?: boolean }} Options */

/** @param {AbortSignal} signal */
const aborted = (signal) => new AbortError(undefined, { cause: signal.reason });

/**
 * Throws if an argument is bad or the signal has already aborted.
 * @param {unknown} delay
 * @param {Options} options
 */
function check(delay, options) {
  if (delay !== undefined) validate.validateNumber(delay, 'delay');
  validate.validateObject(options, 'options');
  validate.validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validate.validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw aborted(options.signal);
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} listener
 * @returns {Disposable}
 */
const onAbort = (signal, listener) =>
  require('../events/events').addAbortListener(signal, listener);

/**
 * @param {unknown} delay
 * @param {Options} options
 * @param {(resolve: AnyFunction) => InstanceType<typeof Timeout | typeof Immediate>} start
 */
function wait(delay, options, start) {
  try {
    check(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = start(resolve);
  const { signal, ref } = options;
  if (ref === false) timer.unref();
  if (signal === undefined) return promise;
  const listening = onAbort(signal, () => {
    timer[Symbol.dispose]();
    reject(aborted(signal));
  });
  // Node's promise settles five jobs after the timer's: one, three for finally(), and one more.
  return promise
    .then()
    .finally(() => listening[Symbol.dispose]())
    .then();
}

/**
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
function setTimeout(delay, value, options = {}) {
  return wait(delay, options, (resolve) => new Timeout(resolve, delay, [value], false));
}

/**
 * @param {unknown} [value]
 * @param {Options} [options]
 */
function setImmediate(value, options = {}) {
  return wait(undefined, options, (resolve) => new Immediate(resolve, [value]));
}

/**
 * @param {number} [period]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(period, value, options = {}) {
  check(period, options);
  const { signal, ref } = options;
  // Beats that fall while the consumer is busy are owed to it, even after an abort.
  let owed = 0;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let sleeper;
  const beat = () => {
    owed++;
    sleeper?.resolve();
    sleeper = undefined;
  };
  const timer = new Timeout(beat, period, undefined, true);
  if (ref === false) timer.unref();
  const listening =
    signal &&
    onAbort(signal, () => {
      timer.close();
      sleeper?.resolve(Promise.reject(aborted(signal)));
    });
  try {
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) await (sleeper = Promise.withResolvers()).promise;
      yield value;
      owed--;
    }
    throw aborted(signal);
  } finally {
    timer.close();
    listening?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /**
   * @param {number} delay
   * @param {Options} [options]
   */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
