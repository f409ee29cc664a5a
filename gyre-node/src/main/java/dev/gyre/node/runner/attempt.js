'use strict';
// One call of a test's or a hook's function, and all that can cut it short.

const { AsyncLocalStorage } = require('node:async_hooks');
// Taken now, since a test may mock them.
const { clearTimeout, setTimeout } = require('node:timers');
const { failure } = require('./failures');

/**
 * Who answers for the code that is running, and so for what it declares and throws.
 * @type {AsyncLocalStorage<Attempt>}
 */
const current = new AsyncLocalStorage();

class Attempt {
  isOver = false;
  #isInterrupted = false;
  /** @type {PromiseWithResolvers<never>} */
  #stop = Promise.withResolvers();
  /** @type {(() => void)[]} */
  #cleanups = [];

  /**
   * @param {any} execution the test or suite to which declarations belong
   * @param {string} title as a message names it
   * @param {TestPlace | undefined} place
   */
  constructor(execution, title, place) {
    this.execution = execution;
    this.title = title;
    this.place = place;
    this.#stop.promise.catch(() => {});
  }

  /** @param {unknown} error */
  interrupt(error) {
    this.#isInterrupted = true;
    this.#stop.reject(error);
  }

  /** @type {(timeout: number, signal?: AbortSignal) => void} */
  limit(timeout, signal) {
    if (timeout !== Infinity) {
      const expire = () =>
        this.interrupt(failure(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
      const timer = setTimeout(expire, timeout).unref();
      this.#cleanups.push(() => clearTimeout(timer));
    }
    if (signal === undefined) return;
    const abort = () => this.interrupt(failure(signal.reason, 'testAborted'));
    this.#cleanups.push(require('node:events').addAbortListener(signal, abort)[Symbol.dispose]);
  }

  /**
   * Settles as the work does, unless the attempt has been interrupted by then.
   * @param {unknown} work
   */
  until(work) {
    const { promise } = this.#stop;
    return Promise.race([work, promise]).then(() => this.#isInterrupted && promise);
  }

  /**
   * A function that declares a second parameter is done when it calls that.
   * @type {(body: AnyFunction, context: object) => Promise<unknown>}
   */
  call(body, context) {
    if (body.length !== 2)
      return this.until(current.run(this, Reflect.apply, body, context, [context]));
    const { promise, resolve, reject } = Promise.withResolvers();
    let calls = 0;
    /** @param {unknown} error */
    function done(error) {
      if (++calls === 2)
        throw failure('callback invoked multiple times', 'multipleCallbackInvocations');
      if (error) reject(error);
      else resolve(undefined);
    }
    promise.catch(() => {});
    const result = current.run(this, Reflect.apply, body, context, [context, done]);
    if (!(result instanceof Promise)) return this.until(promise);
    const refuse = () => {
      throw failure('passed a callback but also returned a Promise', 'callbackAndPromisePresent');
    };
    return this.until(result).then(refuse, refuse);
  }

  /** Lifts the limits. */
  release() {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }
}

module.exports = { Attempt, current };
