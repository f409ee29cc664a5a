'use strict';
// The time limits of a connection. undici's own timers share one that ticks twice a second, which
// would fill a trace and give a search orders that make no difference.

const { clearTimeout, setTimeout } = require('node:timers');

/** @type {<T>(callback: (argument: T) => void, delay: number, argument: T) => object} */
const setFastTimeout = (callback, delay, argument) => setTimeout(callback, delay, argument).unref();

module.exports = {
  setFastTimeout,
  clearFastTimeout: clearTimeout,
  /**
   * It also clears the idle timer, which the global function made, and a test may have faked.
   * @param {NodeJS.Timeout} timer
   */
  clearTimeout(timer) {
    clearTimeout(timer);
    globalThis.clearTimeout(timer);
  },
};
