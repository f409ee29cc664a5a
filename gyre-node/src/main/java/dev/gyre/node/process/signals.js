'use strict';

const { coded, invalidArgType } = require('../errors/errors');
const { failure, meaningOf } = require('./failures');

const host = binding('process/signals');

const LAST_SIGNAL = 64;

/** In the order of their numbers on Linux, from 1. */
const NAMES = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT
STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`;

/** @type {Record<string, number>} */
const signals = Object.create(null);
NAMES.replace('\n', ' ')
  .split(' ')
  .forEach((name, index) => (signals[`SIG${name}`] = index + 1));

/** The usual name of each number. */
const usual = ['', ...Object.keys(signals)];
Object.assign(signals, { SIGIOT: signals.SIGABRT, SIGPOLL: signals.SIGIO });

/** @param {number} number */
const namesOf = (number) => Object.keys(signals).filter((name) => signals[name] === number);

/** @type {(name: string, ...args: unknown[]) => void} */
const emit = (name, ...args) => Reflect.apply(process.emit, process, [name, ...args]);

/** @param {string} name an event that is about to get its first listener */
function startListening(name) {
  if (!(name in signals)) return;
  if (name === 'SIGKILL' || name === 'SIGSTOP') throw failure('uv_signal_start', 'EINVAL');
  const number = signals[name];
  host.listen(usual[number], number, () => {
    for (const each of namesOf(number)) emit(each, each, number);
  });
}

/** @param {string} name an event that has lost its last listener */
function stopListening(name) {
  const number = signals[name];
  if (number && namesOf(number).every((each) => process.listenerCount(each) === 0)) {
    host.ignore(usual[number], number);
  }
}

/**
 * @param {number | string} given a process id, perhaps as it was read from a file
 * @param {string | number} [signal]
 */
function kill(given, signal) {
  const pid = typeof given === 'string' || typeof given === 'number' ? Number(given) : NaN;
  if (pid !== (pid | 0)) throw invalidArgType('pid', 'number', given);
  const number = Number.isInteger(signal) ? Number(signal) : signals[signal || 'SIGTERM'];
  if (number === undefined) {
    throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  }
  // Tests replace this method, so as to send nothing.
  const errno = Reflect.get(process, '_kill')(pid, number);
  if (errno) throw failure('kill', String(require('../errors/errno').codeOf(errno)));
  return true;
}

/**
 * Returns 0, or a negative error number.
 * @param {number} pid
 * @param {number} number
 */
function send(pid, number) {
  const isValid = number >= 0 && number <= LAST_SIGNAL;
  const code = isValid ? host.send(pid, number) : 'EINVAL';
  return code === undefined ? 0 : meaningOf(code)[0];
}

module.exports = { kill, send, signals, startListening, stopListening };
