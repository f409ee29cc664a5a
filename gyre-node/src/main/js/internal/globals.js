'use strict';
// The globals of the event loop itself. Those that come from the web are in web/globals.js.

const process = require('../process');
const { defineLazy, defineLazyValues } = require('./lazy');
const { validateFunction } = require('./validate');

require('./clocks');
require('./web/globals');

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
defineLazyValues(
  globalThis,
  'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate',
  (name) => Reflect.get(require('../timers'), name),
  true,
);
defineLazy(
  globalThis,
  {
    process: () => process,
    console: () => require('../console'),
    Buffer: () => require('../buffer').Buffer,
  },
  false,
);
