'use strict';
// Classes that undici's messages name as they load. Each loads only once it is really used, so
// that a program with nothing but headers pays for no streams.

const { isDestroyed, isDisturbed, isErrored } = require('../stream/probe');

/**
 * Serves for `new` and for `instanceof`.
 * @param {() => Function} load
 */
const standIn = (load) =>
  new Proxy(function () {}, {
    construct: (target, args) => Reflect.construct(load(), args),
    get: (target, key) => Reflect.get(load(), key),
  });

/**
 * Serves as the base of a class.
 * @param {unknown[]} args
 */
function Transform(...args) {
  const Real = require('node:stream').Transform;
  Object.setPrototypeOf(Transform.prototype, Real.prototype);
  return Reflect.construct(Real, args, new.target);
}

module.exports = {
  MessagePort: standIn(() => globalThis.MessagePort),
  ReadableStream: standIn(() => globalThis.ReadableStream),
  Transform,
  isDestroyed,
  isDisturbed,
  isErrored,
  /** Without its tree of known names, undici lowers the case of a name itself, which is quicker. */
  tree: { lookup: () => null },
};
