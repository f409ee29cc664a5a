'use strict';

const process = require('../process/process');
const { coded, invalidArgValue } = require('../errors/errors');
const { validateInteger } = require('../errors/validate');
const { AssertionError } = require('./error');

/** @typedef {{ operator: string, expected: number, stack: Error, calls: object[] }} Expectation */

/** Checks that functions are called as often as they should be. */
class CallTracker {
  /** @type {Map<unknown, Expectation>} */
  #expectations = new Map();

  /**
   * @param {AnyFunction | number} [fn]
   * @param {number} [expected]
   */
  calls(fn = () => {}, expected = 1) {
    if (Reflect.get(process, '_exiting')) {
      const message = 'Cannot call function in process exit handler';
      throw coded(Error, 'ERR_UNAVAILABLE_DURING_EXIT', message);
    }
    const [target, times] = typeof fn === 'number' ? [() => {}, fn] : [fn, expected];
    validateInteger(times, 'expected', 1, 2 ** 32 - 1);
    const operator = (arguments[0] === target && target.name) || 'calls';
    /** @type {Expectation} */
    const expectation = { operator, expected: times, stack: new Error(), calls: [] };
    const tracked = new Proxy(target, {
      apply(original, thisArg, args) {
        expectation.calls.push(Object.freeze({ thisArg, arguments: Object.freeze([...args]) }));
        return Reflect.apply(original, thisArg, args);
      },
    });
    this.#expectations.set(tracked, expectation);
    return tracked;
  }

  /** @param {unknown} tracked */
  #expectationOf(tracked) {
    const expectation = this.#expectations.get(tracked);
    if (expectation) return expectation;
    throw invalidArgValue('tracked', tracked, 'is not a tracked function');
  }

  /** @param {unknown} tracked */
  getCalls(tracked) {
    return Object.freeze([...this.#expectationOf(tracked).calls]);
  }

  /** @param {unknown} [tracked] */
  reset(tracked) {
    for (const each of tracked === undefined ? this.#expectations.keys() : [tracked]) {
      this.#expectationOf(each).calls = [];
    }
  }

  report() {
    return [...this.#expectations.values()]
      .filter(({ calls, expected }) => calls.length !== expected)
      .map(({ calls: { length: actual }, expected, operator, stack }) => {
        const message = `Expected the ${operator} function to be executed ${expected} time(s) but was executed ${actual} time(s).`;
        return { message, actual, expected, operator, stack };
      });
  }

  verify() {
    const details = this.report();
    if (details.length === 0) return;
    const several = 'Functions were not called the expected number of times';
    const message = details.length > 1 ? several : details[0].message;
    throw Object.assign(new AssertionError({ message }), { details });
  }
}

module.exports = { CallTracker };
