'use strict';
// Warns when a module in a cycle of require() reads an export that does not exist yet.

const { isProxy } = require('node:util/types');
const process = require('../process/process');

/** @type {(target: object, name: string | symbol) => void} */
function warnIfAbsent(target, name) {
  if (name in target || name === '__esModule') return;
  const what = `Accessing non-existent property '${String(name)}'`;
  process.emitWarning(`${what} of module exports inside circular dependency`);
}

const WATCHER = new Proxy(
  {},
  {
    get: (target, name) => (warnIfAbsent(target, name), Reflect.get(target, name)),
    getOwnPropertyDescriptor: (target, name) => void warnIfAbsent(target, name),
  },
);

/** @type {(value: unknown, prototype: object) => value is object} */
const inherits = (value, prototype) =>
  typeof value === 'object' &&
  value !== null &&
  !isProxy(value) &&
  Object.getPrototypeOf(value) === prototype;

/**
 * Returns what to call when the module has loaded.
 * @param {unknown} exports of a module that is still loading
 */
function watch(exports) {
  if (!inherits(exports, Object.prototype) || '__esModule' in exports) return undefined;
  Reflect.setPrototypeOf(exports, WATCHER);
  return () => inherits(exports, WATCHER) && Reflect.setPrototypeOf(exports, Object.prototype);
}

module.exports = { watch };
