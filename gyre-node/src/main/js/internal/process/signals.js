'use strict';

const { coded, notBuilt } = require('../errors');
const { validateInteger } = require('../validate');

const host = binding('process/signals');

/** In the order of their numbers on Linux, from 1. */
const NAMES = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT
STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`;

/** @type {Record<string, number>} */
const signals = Object.create(null);
NAMES.replace('\n', ' ')
  .split(' ')
  .forEach((name, index) => (signals[`SIG${name}`] = index + 1));

/** @type {(name: string, ...args: unknown[]) => void} */
const emit = (name, ...args) => Reflect.apply(process.emit, process, [name, ...args]);

/** @param {string} name an event that is about to get its first listener */
function startListening(name) {
  if (!(name in signals)) return;
  if (name === 'SIGKILL' || name === 'SIGSTOP') {
    const details = { errno: -22, code: 'EINVAL', syscall: 'uv_signal_start' };
    throw Object.assign(new Error('uv_signal_start EINVAL'), details);
  }
  // Packages listen for every signal at once, so those that the JVM needs are no error.
  host.listen(name, () => emit(name, name, signals[name]));
}

/** @param {string} name an event that has lost its last listener */
function stopListening(name) {
  if (name in signals) host.ignore(name);
}

/**
 * @param {number | string} given a process id, perhaps as it was read from a file
 * @param {string | number} [signal]
 */
function kill(given, signal = 'SIGTERM') {
  const isNumeral = typeof given === 'string' && `${parseInt(given)}` === given.trim();
  validateInteger(isNumeral ? Number(given) : given, 'pid');
  const name = Object.keys(signals).find((each) => each === signal || signals[each] === signal);
  if (name === undefined && signal !== 0) {
    throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  }
  const code = host.send(Number(given), name ?? '', name === undefined ? 0 : signals[name]);
  if (code === 'ENOSYS') throw notBuilt(`Sending ${name} to another process`);
  if (code === undefined) return true;
  const errno = code === 'ESRCH' ? -3 : -1;
  throw Object.assign(new Error(`kill ${code}`), { errno, code, syscall: 'kill' });
}

module.exports = { kill, signals, startListening, stopListening };
