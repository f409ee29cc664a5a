'use strict';
// The functions that can make a long BigInt at once. The engine bounds the operators.

/** @param {number} bits */
exports.boundTo = (bits) => {
  /** @type {<F extends AnyFunction>(original: F, needs: (args: any[]) => number) => F} */
  const bounded = (original, needs) =>
    new Proxy(original, {
      apply(target, self, args) {
        if (needs(args) > bits) throw new RangeError('Maximum BigInt size exceeded');
        return Reflect.apply(target, self, args);
      },
    });
  // The JDK parses in quadratic time, so text gets a quarter of the bits.
  const parse = bounded(BigInt, ([text]) => (typeof text === 'string' ? text.length * 16 : 0));
  BigInt.asUintN = bounded(BigInt.asUintN, ([width, value]) => (value < 0 ? width : 0));
  BigInt.prototype.constructor = globalThis.BigInt = parse;
};
