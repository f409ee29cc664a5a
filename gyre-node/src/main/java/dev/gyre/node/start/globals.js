'use strict';
// Sets up the global scope. Each built-in declares its own globals, which load on first use.

const process = require('../process/process');
const { globals, enumerableGlobals, loadGlobal } = require('../kernel/builtins');
const { defineLazy, defineLazyValues } = require('../lazy/lazy');
const { validateFunction } = require('../errors/validate');

require('../clock/clocks');

const loop = binding('timers');

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  loop.queueMicrotask(callback);
}

for (const name of ['dispose', 'asyncDispose']) {
  if (!(name in Symbol))
    Object.defineProperty(Symbol, name, { value: Symbol.for(`Symbol.${name}`) });
}

Object.assign(globalThis, { global: globalThis, queueMicrotask });
defineLazyValues(globalThis, globals, loadGlobal, false);
defineLazyValues(globalThis, enumerableGlobals, loadGlobal, true);
defineLazy(
  globalThis,
  {
    process: () => process,
    console: () => require('../console/console'),
    Buffer: () => require('../buffer/buffer').Buffer,
  },
  false,
);
// Code for Node 18 and later mentions this name without asking first, even if it never calls it.
Object.defineProperty(globalThis, 'fetch', { writable: true, configurable: true });
