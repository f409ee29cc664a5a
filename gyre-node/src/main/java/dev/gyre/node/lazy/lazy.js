'use strict';

const { defineLazyFunctions, defineLazyValues } = binding('lazy');

/**
 * Defines properties whose values are made on first use, and that can be assigned like any other.
 * @param {object} target
 * @param {Record<string, () => unknown>} makers
 * @param {boolean} [enumerable]
 */
function defineLazy(target, makers, enumerable = true) {
  defineLazyValues(target, Object.keys(makers).join(' '), (name) => makers[name](), enumerable);
}

module.exports = { defineLazy, defineLazyFunctions, defineLazyValues };
