'use strict';

/**
 * Reads an async iterable or an iterator for Java, one item at a time.
 * @param {any} source
 */
exports.cursorOver = (source) => {
  /** @type {AsyncIterator<unknown> | undefined} */
  let iterator;
  let hasEnded = false;
  // Until it is read, nothing would hear a stream's error, which would then count as uncaught.
  source.on?.('error', () => {});
  return {
    next: async () => {
      iterator ??= /** @type {AsyncIterator<unknown>} */ (
        source[Symbol.asyncIterator]?.() ?? source
      );
      const { done, value } = await iterator.next();
      hasEnded = Boolean(done);
      return done ? [] : [value];
    },
    hasEnded: () => hasEnded,
    cancel: () => {
      source.destroy?.();
      // It waits behind a next() that may never come, so nobody waits for it.
      Promise.resolve(iterator?.return?.()).catch(() => {});
    },
  };
};
