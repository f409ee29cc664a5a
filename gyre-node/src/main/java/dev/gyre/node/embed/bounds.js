'use strict';
// The standard functions that make much of little, where neither a deadline nor the heap limit can
// stop them. The engine bounds strings, buffers and the operators of BigInt.

/** What the JVM takes for a short string in an array. */
const PART_BYTES = 64;

/** @param {number} bits */
exports.boundBigInts = (bits) => {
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

/** @param {number} heapBytes */
exports.boundSplit = (heapBytes) => {
  const most = Math.floor(heapBytes / PART_BYTES);
  const original = String.prototype.split;
  const { apply } = Reflect;
  String.prototype.split = {
    /** @this {string} @param {any} separator @param {number} [limit] */
    split(separator, limit) {
      if (!(this?.length > most) || (limit ?? -1) >>> 0 <= most) {
        return apply(original, this, [separator, limit]);
      }
      const parts = apply(original, this, [separator, most + 1]);
      if (parts.length <= most) return parts;
      throw new RangeError("The parts would take more memory than the host's heapLimit allows");
    },
  }.split;
};
