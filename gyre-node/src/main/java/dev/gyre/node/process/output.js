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
 * What to call when the bytes that a full pipe did not take have gone out.
 * @type {Record<number, ((error?: Error) => void) | undefined>}
 */
const waiting = {};

/**
 * @param {number} fd
 * @param {string} code
 */
function failed(fd, code) {
  if (code !== 'EPIPE' || streams[fd]?.listenerCount('error')) {
    return require('./failures').failure('write', code);
  }
  // The reader has gone, as `head` does. Finish the work at hand, then end quietly at the next loss.
  if (lostWrites++ === 0) process.nextTick(() => (lostWrites = MOST_LOST_WRITES));
  if (lostWrites > MOST_LOST_WRITES) process.exit();
  return undefined;
}

output.onEmptied((descriptors, code) => {
  for (const fd of descriptors) {
    const done = waiting[fd];
    waiting[fd] = undefined;
    const error = code === undefined ? undefined : failed(fd, code);
    done?.(error);
  }
});

/**
 * @param {1 | 2} fd
 * @param {string | ArrayBufferView} data
 * @param {(error?: Error) => void} [done] called at once, unless a pipe is full
 */
function write(fd, data, done) {
  const result =
    typeof data === 'string' ? output.writeText(fd, data) : output.writeBytes(fd, data);
  if (result === false) waiting[fd] ??= done;
  const error = typeof result === 'string' ? failed(fd, result) : undefined;
  if (result !== false) done?.(error);
}

/** @param {1 | 2} fd */
const isWaiting = (fd) => waiting[fd] !== undefined;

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

module.exports = { isTerminal: output.isTerminal, isWaiting, print, streams, write };
