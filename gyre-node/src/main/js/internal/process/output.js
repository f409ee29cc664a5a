'use strict';
// Writes to standard output and error without loading the stream classes.

const output = binding('process/output');

/** Stops a program that prints in an endless synchronous loop to a reader that has gone. */
const MOST_LOST_WRITES = 1_000_000;
let lostWrites = 0;

/**
 * Once a program has asked for process.stdout or stderr, it may have patched or corked it.
 * @type {Record<number, NodeJS.WritableStream | undefined>}
 */
const streams = {};

/**
 * @param {1 | 2} fd
 * @param {string} reason
 */
function failed(fd, reason) {
  const code = reason === 'Broken pipe' ? 'EPIPE' : reason.includes('space') ? 'ENOSPC' : 'EIO';
  const errno = { EPIPE: -32, ENOSPC: -28, EIO: -5 }[code];
  if (code !== 'EPIPE' || streams[fd]?.listenerCount('error')) {
    return Object.assign(new Error(`write ${code}`), { errno, code, syscall: 'write' });
  }
  // The reader has gone, as `head` does. Finish the work at hand, then end quietly at the next loss.
  if (lostWrites++ === 0) process.nextTick(() => (lostWrites = MOST_LOST_WRITES));
  if (lostWrites > MOST_LOST_WRITES) process.exit();
  return undefined;
}

/**
 * @param {1 | 2} fd
 * @param {string | ArrayBufferView} data
 * @returns {Error | undefined}
 */
function write(fd, data) {
  const reason =
    typeof data === 'string' ? output.writeText(fd, data) : output.writeBytes(fd, data);
  return reason === undefined ? undefined : failed(fd, reason);
}

/**
 * Writes as the console does: through the stream if the program has one, and ignoring errors.
 * @param {1 | 2} fd
 * @param {string} text
 */
function print(fd, text) {
  const stream = streams[fd];
  if (stream === undefined) write(fd, text);
  else stream.write(text);
}

module.exports = { isTerminal: output.isTerminal, print, streams, write };
