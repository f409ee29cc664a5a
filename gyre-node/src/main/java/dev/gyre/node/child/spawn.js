'use strict';

const { AbortError, coded, invalidArgType } = require('../errors/errors');
const { validateAbortSignal, validateArray, validateObject } = require('../errors/validate');
const {
  checkLimits,
  checkNoNul,
  checkWords,
  isGiven,
  normalize,
  own,
  toPath,
} = require('./options');
const { expand } = require('./stdio');
const { ChildProcess } = require('./subprocess');

/** @typedef {InstanceType<typeof ChildProcess>} Child */

/** These flags say what the parent is to run, so a fork must not inherit them. */
const RUNS_CODE = /^(-e|-p|-pe|--eval|--print)(=|$)/;

/**
 * @param {Child} child
 * @param {AbortSignal} signal
 * @param {number} killSignal
 */
function killOnAbort(child, signal, killSignal) {
  const abort = () => {
    if (!child.kill(killSignal)) return;
    child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  };
  if (signal.aborted) return process.nextTick(abort);
  const listening = require('node:events').addAbortListener(signal, abort);
  afterEnd(child, () => listening[Symbol.dispose]());
}

/**
 * A child that could not start closes without an exit.
 * @param {Child} child
 * @param {() => void} cleanUp
 */
const afterEnd = (child, cleanUp) => void child.once(child.pid ? 'exit' : 'close', cleanUp);

/**
 * @param {string} file
 * @param {unknown} [args]
 * @param {unknown} [given]
 */
function spawn(file, args, given) {
  const options = normalize(file, args, given);
  const { signal, timeout } = options;
  const killSignal = checkLimits({ timeout, killSignal: options.killSignal });
  validateAbortSignal(signal, 'options.signal');
  const child = new ChildProcess();
  child.spawn(options);
  if (timeout > 0) {
    const { setTimeout, clearTimeout } = require('../timers/timers');
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    afterEnd(child, () => clearTimeout(timer));
  }
  if (signal) killOnAbort(child, signal, killSignal);
  return child;
}

function inheritedFlags() {
  const flags = process.execArgv;
  return flags.filter(
    (flag, at) => !RUNS_CODE.test(flag) && !(RUNS_CODE.exec(flags[at - 1] ?? '')?.[2] === ''),
  );
}

/** @param {Record<string, any>} options */
function stdioOfFork({ stdio, silent }) {
  if (typeof stdio === 'string') return [...expand(stdio), 'ipc'];
  if (!Array.isArray(stdio)) return [...expand(silent ? 'pipe' : 'inherit'), 'ipc'];
  if (stdio.includes('ipc')) return stdio;
  const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
  throw coded(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
}

/**
 * @param {string | URL} modulePath
 * @param {any} [second]
 * @param {any} [third]
 */
function fork(modulePath, second, third) {
  const path = toPath(modulePath, 'modulePath');
  const lacksArgs = isGiven(second) && typeof second === 'object' && !Array.isArray(second);
  const [args, given] = lacksArgs ? [[], second] : [second ?? [], third];
  validateArray(args, 'args');
  if (isGiven(given)) validateObject(given, 'options');
  const options = own(given, { shell: false });
  const execPath = options.execPath || process.execPath;
  const flags = options.execArgv || process.execArgv;
  checkNoNul(execPath, 'options.execPath');
  if (!Array.isArray(flags)) throw invalidArgType('options.execArgv', 'Array', flags);
  checkWords(flags, 'options.execArgv');
  options.stdio = stdioOfFork(options);
  const words = [...(flags === process.execArgv ? inheritedFlags() : flags), path, ...args];
  return spawn(execPath, words, options);
}

module.exports = { fork, spawn };
