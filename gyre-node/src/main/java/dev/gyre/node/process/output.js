'use strict';
// Writes to standard output and error without loading the stream classes.

const output = binding('process/output');

/** Stops a program that prints in an endless synchronous loop to a reader that has gone. */
const MOST_LOST_WRITES = 1_000_000;
let lostWrites = 0;

/**
 * Once a program has asked for process.stdout or stderr, it may have patched or corked it.
 * @type {(NodeJS.WritableStream | undefined)[]}
 */
const streams = [undefined, undefined, undefined];

/** The reader has gone, as `head` does. Finish the work at hand, then end quietly at the next loss. */
function noteLostWrite() {
  if (lostWrites++ === 0) process.nextTick(() => (lostWrites = MOST_LOST_WRITES));
  if (lostWrites > MOST_LOST_WRITES) process.exit();
}

/**
 * @param {1 | 2} fd
 * @param {string} text
 */
function write(fd, text) {
  if (output.write(fd, text) === 'EPIPE' && !streams[fd]?.listenerCount('error')) noteLostWrite();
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

module.exports = { isTerminal: output.isTerminal, noteLostWrite, print, streams, write };
