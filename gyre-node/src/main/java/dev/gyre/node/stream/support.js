'use strict';
// Takes the place of readable-stream's own helpers, which would load AbortController and Blob.

const { normalizeEncoding, unknownEncoding } = require('../buffer/bytes');
const { isLoaded } = require('../kernel/builtins');

/** @param {AnyFunction} callback */
function once(callback) {
  let called = false;
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  return function (...args) {
    if (called) return;
    called = true;
    callback.apply(this, args);
  };
}

/** @param {{ defaultEncoding?: string }} [options] */
function defaultEncodingOf(options) {
  const name = options?.defaultEncoding ?? 'utf8';
  if (name === '' || !normalizeEncoding(name)) throw unknownEncoding(name);
  return name === 'utf-8' ? 'utf8' : name;
}

/**
 * Ties a callback to the current async context. None can exist before async_hooks is loaded.
 * @param {AnyFunction} callback
 */
const inContext = (callback) =>
  isLoaded('hooks/async_hooks')
    ? require('../hooks/async_hooks').AsyncResource.bind(callback)
    : callback;

module.exports = {
  defaultEncodingOf,
  inContext,
  once,
  kEmptyObject: Object.freeze({}),
  createDeferredPromise: () => Promise.withResolvers(),
  /** @type {AnyFunction} */
  addAbortListener: (signal, listener) =>
    require('../events/events').addAbortListener(signal, listener),
  /** @param {AbortSignal[]} signals */
  AbortSignalAny: (signals) => AbortSignal.any(signals),
  /** @param {unknown} value */
  isBlob: (value) => value instanceof require('../buffer/blob').Blob,
  /** @type {AnyFunction} */
  inspect: (value, options) => require('../inspect/inspect').inspect(value, options),
};
