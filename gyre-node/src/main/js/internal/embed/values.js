'use strict';
// The conversions between Java and JavaScript that are easier in JavaScript.

const { answer } = require('./host');

/**
 * Reads an async iterable one item at a time.
 * @param {any} source
 */
function cursorOver(source) {
  /** @type {AsyncIterator<unknown> | undefined} */
  let iterator;
  // Until it is read, nothing would hear a stream's error, which would then end the program.
  source.on?.('error', () => {});
  return {
    next: async () => {
      iterator ??= /** @type {AsyncIterator<unknown>} */ (source[Symbol.asyncIterator]());
      const { done, value } = await iterator.next();
      return done ? [] : [value];
    },
    cancel: () => {
      source.destroy?.();
      // It waits behind a next() that may never come, so nobody waits for it.
      Promise.resolve(iterator?.return?.()).catch(() => {});
    },
  };
}

/** @param {any} error anything that can be thrown */
function describeError(error) {
  try {
    if (Object(error) !== error) return ['Error', String(error), undefined, undefined];
    const { name = 'Error', message = require('../inspect').inspect(error), code, stack } = error;
    return [name, message, code, stack].map((part) => (part === undefined ? part : String(part)));
  } catch {
    return ['Error', 'An error was thrown that cannot be described.', undefined, undefined];
  }
}

/**
 * Says how an object that is not plain data goes to Java.
 * @param {any} value
 * @returns {[kind: string, content?: unknown]}
 */
function classify(value) {
  if (typeof value === 'function') return ['function', value];
  if (value instanceof Date) return ['date', value.getTime()];
  if (value instanceof Error) return ['error', value];
  if (value instanceof Map) return ['map', [...value]];
  if (value instanceof Set || ArrayBuffer.isView(value))
    return ['list', [.../** @type {any} */ (value)]];
  if (typeof value.then === 'function') return ['promise', value];
  if (Symbol.asyncIterator in value) return ['stream', cursorOver(value)];
  return typeof value.toJSON === 'function' ? ['other', value.toJSON()] : ['object'];
}

module.exports = {
  classify,
  describeError,
  /** @type {(call: Token<'Call'>, promise: unknown) => void} */
  follow: (call, promise) => answer(call, () => promise),
  /** @type {(call: Token<'Call'>, cursor: any, method: 'next' | 'cancel') => void} */
  step: (call, cursor, method) => answer(call, cursor[method]),
  toBuffer: (/** @type {ArrayBuffer} */ bytes) => require('../../buffer').Buffer.from(bytes),
  toDate: (/** @type {number} */ millis) => new Date(millis),
  toMap: (/** @type {[unknown, unknown][]} */ entries) => new Map(entries),
  toPromise: () => Promise.withResolvers(),
};
