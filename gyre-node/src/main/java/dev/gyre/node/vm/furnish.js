'use strict';
// Runs inside a new context, and gives it what V8 has beyond the standard.

const { defineLazy } = require('../lazy/lazy');

require('../clock/clocks');

/** V8's own console writes only to a debugger. */
const CONSOLE_METHODS = (
  'debug error info log warn dir dirxml table trace group groupCollapsed groupEnd clear count ' +
  'countReset assert profile profileEnd time timeLog timeEnd timeStamp'
).split(' ');

const { defineProperty, getPrototypeOf, setPrototypeOf } = Object;

/** @type {(owner: object, key: string, value: unknown) => void} */
const put = (owner, key, value) =>
  void defineProperty(owner, key, { value, writable: true, configurable: true });

/** Puts functions that throw in the place of all that turn a string into code. */
function forbidStrings() {
  const Refusal = EvalError;
  /** @param {Function} original */
  function refusing({ name, prototype }) {
    const refuse = function () {
      throw new Refusal('Code generation from strings disallowed for this context');
    };
    return Object.assign(defineProperty(refuse, 'name', { value: name }), { prototype });
  }
  const base = refusing(Function);
  put(globalThis, 'eval', refusing(globalThis.eval));
  put(globalThis, 'Function', base);
  put(base.prototype, 'constructor', base);
  for (const sample of [async () => {}, function* () {}, async function* () {}]) {
    const value = setPrototypeOf(refusing(sample.constructor), base);
    defineProperty(getPrototypeOf(sample), 'constructor', { value });
  }
}

/**
 * @param {boolean} allowsStrings
 * @param {boolean} allowsWasm
 */
module.exports = (allowsStrings, allowsWasm) => {
  put(globalThis, 'console', Object.fromEntries(CONSOLE_METHODS.map((name) => [name, () => {}])));
  const loadWasm = () => {
    require('../wasm/store').settings.mayCompile = allowsWasm;
    return require('../wasm/webassembly').WebAssembly;
  };
  defineLazy(globalThis, { WebAssembly: loadWasm }, false);
  if (!allowsStrings) forbidStrings();
};
