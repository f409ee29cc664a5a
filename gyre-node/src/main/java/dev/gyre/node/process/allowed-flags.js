'use strict';
// process.allowedNodeEnvironmentFlags: a Set that cannot be changed, and that knows each spelling.

const spellings = new Set(binding('process').flagsForEnvironment());

class AllowedFlags extends Set {
  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}

  /** @param {unknown} flag */
  has(flag) {
    if (typeof flag !== 'string') return false;
    const dashed = flag.replaceAll('_', '-');
    return dashed[0] === '-'
      ? spellings.has(dashed.replace(/=.*/s, ''))
      : spellings.has(`--${dashed}`) || spellings.has(`-${dashed}`);
  }

  /** @type {Set<string>['forEach']} */
  forEach(callback, self) {
    for (const flag of spellings) callback.call(self, flag, flag, this);
  }

  get size() {
    return spellings.size;
  }

  entries() {
    return spellings.entries();
  }

  keys() {
    return spellings.keys();
  }

  values() {
    return spellings.values();
  }

  [Symbol.iterator]() {
    return spellings.values();
  }
}

module.exports = { allowedNodeEnvironmentFlags: Object.freeze(new AllowedFlags()) };
