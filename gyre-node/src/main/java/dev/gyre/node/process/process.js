'use strict';

const { EventEmitter } = require('../events/emitter');
const { defineLazy, defineLazyValues } = require('../lazy/lazy');
const { validateFunction } = require('../errors/validate');

const host = binding('process');
const loop = binding('timers');
const signals = () => require('./signals');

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

/**
 * As in Node, the working directory is asked for once after each change.
 * @type {{ path: string | undefined, find(): string }}
 */
const place = { path: undefined, find: host.cwd };

Object.assign(process, {
  title: 'gyre',
  version: 'v24.16.0',
  execPath: host.execPath,
  argv0: 'gyre',
  argv: [host.execPath, ...host.args],
  execArgv: host.entry[0] === 'eval' ? ['-e', host.entry[1]] : [],
  _exiting: false,

  /**
   * @param {AnyFunction} callback
   * @param {unknown[]} args
   */
  nextTick(callback, ...args) {
    validateFunction(callback, 'callback');
    if (process._exiting) return;
    if (args.length === 0) loop.nextTick(callback, undefined);
    else loop.nextTick(callback, undefined, ...args);
  },

  cwd() {
    return (place.path ??= place.find());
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

defineLazy(process, {
  env: () => require('./env').env,
  pid: () => host.pid(),
  getActiveResourcesInfo: () => require('./resources').getActiveResourcesInfo,
  stdin: () => require('./stdin').createStdin(),
  stdout: () => require('./stdout').createStream(1),
  stderr: () => require('./stdout').createStream(2),
  emitWarning: () => require('./warnings').emitWarning,
  hrtime: () => require('./time').hrtime,
  uptime: () => require('./time').uptime,
  platform: () => require('./machine').platform,
  arch: () => require('./machine').arch,
  versions: () => ({ node: process.version.slice(1) }),
  ppid: () => binding('process/machine').parentPid(),
  chdir: () => require('../fs/process').chdirOf(place),
  umask: () => require('../fs/process').umask,
  kill: () => signals().kill,
  _kill: () => signals().send,
});

const EXTRAS = `getuid geteuid getgid getegid getBuiltinModule setUncaughtExceptionCaptureCallback \
hasUncaughtExceptionCaptureCallback abort release features config allowedNodeEnvironmentFlags \
loadEnvFile memoryUsage cpuUsage resourceUsage sourceMapsEnabled availableMemory constrainedMemory \
openStdin ref unref getgroups setgroups initgroups setuid seteuid setgid setegid`;
defineLazyValues(process, EXTRAS, (name) => require('./extras').member(name), true);

/** @param {unknown} name */
const isUnheardSignal = (name) =>
  typeof name === 'string' && name.startsWith('SIG') && process.listenerCount(name) === 0;

process.on('warning', (/** @type {Error} */ warning) => {
  require('./warnings').printWarning(warning);
});
process.on('newListener', (/** @type {string} */ name) => {
  if (isUnheardSignal(name)) signals().startListening(name);
});
process.on('removeListener', (/** @type {string} */ name) => {
  if (isUnheardSignal(name)) signals().stopListening(name);
});

module.exports = /** @type {NodeJS.Process & { _exiting: boolean }} */ (process);
