'use strict';
// SHARE_ENV. This thread's process.env is renewed before each use, and each change is passed on.

const { traps, variables } = require('../process/env');

const native = binding('workers/thread');

/** @type {Token<'Variables'> | undefined} */
let shared;
let version = -1;

/** @param {Token<'Variables'>} store */
function renew(store) {
  const latest = native.versionOf(store);
  if (latest === version) return;
  version = latest;
  const values = native.read(store);
  for (const name of Object.keys(variables)) if (!(name in values)) delete variables[name];
  Object.assign(variables, values);
}

/**
 * Returns the store that this thread's variables are in from now on.
 * @param {Token<'Variables'>} [given] a parent's
 */
function shareEnv(given) {
  if (shared) return shared;
  const store = (shared = given ?? native.share(variables));
  for (const name of ['get', 'has', 'ownKeys', 'getOwnPropertyDescriptor']) {
    const read = Reflect.get(Reflect, name);
    Reflect.set(traps, name, (/** @type {unknown[]} */ ...args) => (renew(store), read(...args)));
  }
  for (const name of ['set', 'defineProperty', 'deleteProperty']) {
    const change = Reflect.get(traps, name);
    /** @type {(target: object, key: string | symbol, ...rest: unknown[]) => boolean} */
    const trap = (target, key, ...rest) => {
      renew(store);
      const result = change(target, key, ...rest);
      const value = Object.hasOwn(variables, key) ? variables[key] : undefined;
      if (typeof key === 'string') native.write(store, key, value);
      return result;
    };
    Reflect.set(traps, name, trap);
  }
  return store;
}

module.exports = { shareEnv };
