'use strict';

const { EventEmitter, captures, defaults, errorMonitor } = require('./internal/events/emitter');
const { defineLazy } = require('./internal/lazy');
const { validateBoolean, validateNumber } = require('./internal/validate');

const helpers = () => require('./internal/events/helpers');

defineLazy(EventEmitter, {
  addAbortListener: () => helpers().addAbortListener,
  once: () => helpers().once,
  on: () => require('./internal/events/iterator').on,
  getEventListeners: () => helpers().getEventListeners,
  getMaxListeners: () => helpers().getMaxListeners,
  setMaxListeners: () => helpers().setMaxListeners,
  listenerCount: () => helpers().listenerCount,
  EventEmitterAsyncResource: () => require('./internal/events/resource').EventEmitterAsyncResource,
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => Reflect.get(EventEmitter.prototype, captures),
    set(value) {
      validateBoolean(value, 'EventEmitter.captureRejections');
      Reflect.set(EventEmitter.prototype, captures, value);
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaults.maxListeners,
    set(value) {
      validateNumber(value, 'defaultMaxListeners', 0);
      defaults.maxListeners = value;
    },
  },
});

Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
});

module.exports = /** @type {typeof import('node:events')} */ (
  /** @type {unknown} */ (EventEmitter)
);
