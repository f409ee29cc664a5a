'use strict';
// The functions of `events` that work on an EventEmitter or an EventTarget alike.

const { AbortError, invalidArgType } = require('../errors/errors');
const validate = require('../errors/validate');
const { defaults } = require('./emitter');

/**
 * @typedef {any} Source an EventEmitter, an EventTarget, or something shaped like either
 * @typedef {string | symbol} Name
 */

const targets = () => require('../web/event-target');

/**
 * @param {Source} source
 * @param {string} [name]
 */
function asTarget(source, name = 'emitter') {
  if (targets().isEventTarget(source)) return source;
  throw invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
}

/**
 * Adds a listener, and returns the function that removes it.
 * @param {Source} source
 * @param {Name} name
 * @param {AnyFunction} listener
 * @param {boolean} [once]
 * @returns {() => void}
 */
function listen(source, name, listener, once = false) {
  if (typeof source?.on === 'function') {
    if (once) source.once(name, listener);
    else source.on(name, listener);
    return () => source.removeListener?.(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') {
    throw invalidArgType('emitter', 'EventEmitter', source);
  }
  source.addEventListener(name, listener, { once, [targets().resistsStopPropagation]: true });
  return () => source.removeEventListener(name, listener);
}

/**
 * @param {AbortSignal} signal
 * @param {(event?: Event) => void} listener
 */
function addAbortListener(signal, listener) {
  validate.validateAbortSignal(signal ?? null, 'signal');
  validate.validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  const stop = signal.aborted ? undefined : listen(signal, 'abort', listener, true);
  return { __proto__: null, [Symbol.dispose]: () => stop?.() };
}

/**
 * Checks the options of once() or on(), and throws if their signal has already aborted.
 * @param {{ signal?: AbortSignal }} options
 */
function signalOf(options) {
  validate.validateObject(options, 'options');
  const { signal } = options;
  validate.validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
  return signal;
}

/**
 * @param {Source} source
 * @param {Name} name
 * @param {{ signal?: AbortSignal }} [options]
 */
async function once(source, name, options = {}) {
  const signal = signalOf(options);
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {(() => void)[]} */
  const stops = [];
  /** @type {(settle: (outcome: unknown) => void, outcome: unknown) => void} */
  const finish = (settle, outcome) => {
    for (const stop of stops) stop();
    settle(outcome);
  };
  stops.push(listen(source, name, (...args) => finish(resolve, args), true));
  if (name !== 'error' && typeof source.once === 'function') {
    stops.push(listen(source, 'error', (error) => finish(reject, error), true));
  }
  if (signal) {
    const abort = () => finish(reject, new AbortError(undefined, { cause: signal.reason }));
    stops.push(listen(signal, 'abort', abort, true));
  }
  return promise;
}

/**
 * @param {Source} source
 * @param {string} name
 */
function getEventListeners(source, name) {
  if (typeof source?.listeners === 'function') return source.listeners(name);
  return targets().listenersOf(asTarget(source), name);
}

/**
 * @param {Source} source
 * @param {string} name
 */
function listenerCount(source, name) {
  if (typeof source?.listenerCount === 'function') return source.listenerCount(name);
  return getEventListeners(source, name).length;
}

/** @param {Source} source */
function getMaxListeners(source) {
  if (typeof source?.getMaxListeners === 'function') return source.getMaxListeners();
  return targets().getMaxListeners(asTarget(source));
}

/**
 * @param {number} [limit]
 * @param {Source[]} sources
 */
function setMaxListeners(limit = defaults.maxListeners, ...sources) {
  validate.validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) defaults.maxListeners = limit;
  for (const source of sources) {
    if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
    else targets().setMaxListeners(asTarget(source, 'eventTargets'), limit);
  }
}

module.exports = {
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  listen,
  listenerCount,
  once,
  setMaxListeners,
  signalOf,
};
