'use strict';
// An interface's lines as an async iterator. The input is paused while many are unread.

const MOST_UNREAD = 1024;

/**
 * @param {import('./interface').Reader} reader
 * @returns {AsyncIterableIterator<string>}
 */
function iterateLines(reader) {
  /** @type {string[]} */
  let lines = [];
  let taken = 0;
  /** @type {PromiseWithResolvers<IteratorResult<string>>[]} */
  const waiting = [];
  /** @type {unknown[]} */
  const failures = [];
  let ended = Boolean(reader.closed);
  let paused = false;

  /** @param {string} value */
  function onLine(value) {
    if (waiting.length > 0) waiting.shift()?.resolve({ value, done: false });
    else if (lines.push(value) - taken > MOST_UNREAD && !paused && !reader.closed) {
      paused = true;
      reader.pause();
    }
  }

  /** @param {unknown} error */
  function onError(error) {
    if (waiting.length > 0) waiting.shift()?.reject(error);
    else failures.push(error);
    end();
  }

  function end() {
    ended = true;
    reader.off('line', onLine).off('error', onError).off('close', end);
    for (const each of waiting.splice(0)) each.resolve({ value: undefined, done: true });
  }

  function take() {
    const value = lines[taken++];
    if (taken < lines.length) return value;
    [lines, taken] = [[], 0];
    if (paused && !reader.closed) reader.resume();
    paused = false;
    return value;
  }

  reader.on('line', onLine).on('error', onError).on('close', end);
  return {
    next() {
      if (lines.length > 0) return Promise.resolve({ value: take(), done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      if (ended) return Promise.resolve({ value: undefined, done: true });
      waiting.push(Promise.withResolvers());
      return waiting[waiting.length - 1].promise;
    },
    async return() {
      end();
      return { value: undefined, done: true };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

module.exports = { iterateLines };
