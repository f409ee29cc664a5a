'use strict';
// The core of `process`, which any built-in may import. start/globals.js adds the other members.

const { EventEmitter } = require('../events/emitter');
const { validateFunction } = require('../errors/validate');

const host = binding('process');
const loop = binding('timers');

/** @type {any} Members arrive in several ways below; users' types come from Node's own. */
const process = Object.create(Object.create(EventEmitter.prototype));
Object.defineProperty(Object.getPrototypeOf(process), 'constructor', {
  value: Object.assign(function process() {}, { prototype: Object.getPrototypeOf(process) }),
  writable: true,
  configurable: true,
});
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
EventEmitter.init.call(process);

/** @type {number | undefined} */
let exitCode;
Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    if (code === undefined || code === null) {
      exitCode = undefined;
      return;
    }
    const isNumeral = typeof code === 'string' && code !== '' && Number.isInteger(Number(code));
    const number = isNumeral ? Number(code) : code;
    require('../errors/validate').validateInteger(number, 'code');
    exitCode = number;
  },
});

Object.assign(process, {
  title: 'gyre',
  version: 'v24.16.0',
  execPath: host.execPath,
  argv0: host.argv0(),
  argv: [host.execPath, ...host.args],
  execArgv: host.execArgv,
  _exiting: false,

  /**
   * @param {AnyFunction} callback
   * @param {unknown[]} args
   */
  nextTick(callback, ...args) {
    if (typeof callback !== 'function') validateFunction(callback, 'callback');
    if (process._exiting) return;
    if (args.length === 0) loop.nextTick(callback, undefined);
    else loop.nextTick(callback, undefined, ...args);
  },

  /** @param {[code?: number | string]} code */
  exit(...code) {
    if (code.length > 0) process.exitCode = code[0];
    if (!process._exiting) {
      process._exiting = true;
      process.emit('exit', exitCode ?? 0);
    }
    process.reallyExit(exitCode ?? 0);
  },

  /** @param {number} code */
  reallyExit(code) {
    host.exit(code);
  },
});

module.exports = /** @type {NodeJS.Process & ProcessInternals} */ (process);
