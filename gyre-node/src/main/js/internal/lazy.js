'use strict';

/**
 * Defines properties whose values are made on first use, and that can be assigned like any other.
 * @param {object} target
 * @param {Record<string, () => unknown>} makers
 * @param {boolean} [enumerable]
 */
function defineLazy(target, makers, enumerable = true) {
  for (const name of Object.keys(makers)) {
    /** @param {unknown} value */
    const set = (value) => {
      Reflect.defineProperty(target, name, { value, writable: true });
    };
    const get = () => {
      const value = makers[name]();
      set(value);
      return value;
    };
    Object.defineProperty(target, name, { get, set, enumerable, configurable: true });
  }
}

module.exports = { defineLazy };
