'use strict';
// The forms in which Node reports a failed call about the process or the machine.

const { codes } = require('../errors/errno');

/** @param {string} code */
const meaningOf = (code) => codes[code] ?? codes.UNKNOWN;

/**
 * Makes an error in the form "write EPIPE".
 * @param {string} syscall
 * @param {string} code
 */
const failure = (syscall, code) =>
  Object.assign(new Error(`${syscall} ${code}`), { errno: meaningOf(code)[0], code, syscall });

/**
 * Makes an error whose `info` has the details.
 * @param {string} syscall
 * @param {string} code
 */
function systemFailure(syscall, code) {
  const [errno, message] = meaningOf(code);
  const text = `A system error occurred: ${syscall} returned ${code} (${message})`;
  const info = { errno, code, message, syscall };
  const error = require('../errors/errors').coded(Error, 'ERR_SYSTEM_ERROR', text, { info });
  const name = { value: 'SystemError', writable: true, configurable: true };
  return Object.assign(Object.defineProperty(error, 'name', name), { errno, syscall });
}

module.exports = { failure, meaningOf, systemFailure };
