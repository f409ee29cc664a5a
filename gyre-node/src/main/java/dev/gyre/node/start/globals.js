'use strict';
// Sets up the global scope, and the members of `process` that other built-ins supply. Each built-in
// declares its own globals, which load on first use.

const process = require('../process/process');
const { globals, enumerableGlobals, loadGlobal } = require('../kernel/builtins');
const { defineLazy, defineLazyValues } = require('../lazy/lazy');
const { validateFunction } = require('../errors/validate');

require('../clock/clocks');

const host = binding('process');
const loop = binding('timers');
const signals = () => require('../process/signals');

/**
 * As in Node, the working directory is asked for once after each change.
 * @type {{ path: string | undefined, find(): string }}
 */
const place = { path: undefined, find: host.cwd };

process.cwd = function cwd() {
  return (place.path ??= place.find());
};

defineLazy(process, {
  env: () => require('../process/env').env,
  pid: () => host.pid(),
  getActiveResourcesInfo: () => require('../process/resources').getActiveResourcesInfo,
  stdin: () => require('../process/stdio').createInput(),
  stdout: () => require('../process/stdio').createOutput(1),
  stderr: () => require('../process/stdio').createOutput(2),
  emitWarning: () => require('../process/warnings').emitWarning,
  hrtime: () => require('../process/time').hrtime,
  uptime: () => require('../process/time').uptime,
  platform: () => require('../process/machine').platform,
  arch: () => require('../process/machine').arch,
  ppid: () => binding('process/machine').parentPid(),
  chdir: () => require('../fs/process').chdirOf(place),
  umask: () => require('../fs/process').umask,
  kill: () => signals().kill,
  _kill: () => signals().send,
});

const EXTRAS = `getuid geteuid getgid getegid getBuiltinModule setUncaughtExceptionCaptureCallback \
hasUncaughtExceptionCaptureCallback abort release features config allowedNodeEnvironmentFlags \
loadEnvFile memoryUsage cpuUsage resourceUsage sourceMapsEnabled availableMemory constrainedMemory \
openStdin ref unref getgroups setgroups initgroups setuid seteuid setgid setegid \
versions setSourceMapsEnabled moduleLoadList execve finalization report threadCpuUsage`;
defineLazyValues(process, EXTRAS, (name) => require('../process/extras').member(name), true);

/** @param {unknown} name */
const isUnheardSignal = (name) =>
  typeof name === 'string' && name.startsWith('SIG') && process.listenerCount(name) === 0;

process.on('warning', (/** @type {Error} */ warning) => {
  require('../process/warnings').printWarning(warning);
});
process.on('newListener', (/** @type {string} */ name) => {
  if (isUnheardSignal(name)) signals().startListening(name);
});
process.on('removeListener', (/** @type {string} */ name) => {
  if (isUnheardSignal(name)) signals().stopListening(name);
});

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  loop.queueMicrotask(callback);
}

/** @type {typeof globalThis.fetch} */
function fetch(input, init = undefined) {
  return require('../fetch/fetch').fetch(input, init);
}

for (const name of ['dispose', 'asyncDispose']) {
  if (!(name in Symbol))
    Object.defineProperty(Symbol, name, { value: Symbol.for(`Symbol.${name}`) });
}

Object.assign(globalThis, { global: globalThis, queueMicrotask, fetch });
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
