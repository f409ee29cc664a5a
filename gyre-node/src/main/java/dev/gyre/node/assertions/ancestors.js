'use strict';
// Where a comparison stops in a graph that has cycles. Which graphs are then equal is no law of
// nature, so these are the answers that Node gives.

/** No graph without a cycle is likely to be deeper. */
const DEEPEST = 500;
const TOO_DEEP = Symbol('too deep');

/** Node follows every edge until a comparison does not end, and from then on watches for cycles. */
let watching = false;

/** The objects that are being compared further up. */
class Ancestors {
  /** @type {object[]} */
  #outermost = [];
  /**
   * Those of both sides together. There is none until the comparison has been three levels deep.
   * @type {Set<object> | undefined}
   */
  #open;
  #depth = 0;

  /**
   * Returns whether two objects are equal, if a cycle settles that. Otherwise the caller compares
   * them, and then calls `leave`.
   * @param {object} a
   * @param {object} b
   */
  enter(a, b) {
    const known = watching ? this.#meet(a, b) : undefined;
    if (known === undefined && ++this.#depth > DEEPEST && !watching) throw TOO_DEEP;
    return known;
  }

  /**
   * @param {object} a
   * @param {object} b
   */
  #meet(a, b) {
    if (this.#open === undefined && this.#depth < 2) {
      const [first, second] = this.#outermost;
      if (a === first || b === second) return a === first && b === second;
      this.#outermost.splice(2 * this.#depth, 2, a, b);
      return undefined;
    }
    const open = (this.#open ??= new Set(this.#outermost));
    const seen = Number(open.has(a)) + Number(open.has(b));
    open.add(a).add(b);
    return seen === 0 ? undefined : seen === 2;
  }

  /**
   * @param {object} a
   * @param {object} b
   */
  leave(a, b) {
    this.#depth--;
    this.#open?.delete(a);
    this.#open?.delete(b);
  }
}

/** @param {() => boolean} compare */
function guardingCycles(compare) {
  try {
    return compare();
  } catch (error) {
    if (error !== TOO_DEEP) throw error;
    watching = true;
    return compare();
  }
}

const isWatching = () => watching;

module.exports = { Ancestors, guardingCycles, isWatching };
