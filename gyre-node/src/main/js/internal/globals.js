'use strict';
// The globals of the event loop itself. Those that come from the web are in web/globals.js.

const process = require('../process');
const { defineLazy } = require('./lazy');
const { validateFunction } = require('./validate');

require('./clocks');
require('./web/globals');

const loop = binding('timers');
const timers = () => require('../timers');

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  loop.queueMicrotask(callback);
}

for (const name of ['dispose', 'asyncDispose']) {
  if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });
}

Object.assign(globalThis, { global: globalThis, queueMicrotask });
defineLazy(globalThis, {
  setTimeout: () => timers().setTimeout,
  clearTimeout: () => timers().clearTimeout,
  setInterval: () => timers().setInterval,
  clearInterval: () => timers().clearInterval,
  setImmediate: () => timers().setImmediate,
  clearImmediate: () => timers().clearImmediate,
});
defineLazy(
  globalThis,
  {
    process: () => process,
    console: () => require('../console'),
    Buffer: () => require('../buffer').Buffer,
  },
  false,
);
