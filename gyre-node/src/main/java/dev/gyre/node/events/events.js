'use strict';

const { EventEmitter, captures, defaults, errorMonitor } = require('./emitter');
const { defineLazy } = require('../lazy/lazy');
const { validateBoolean, validateNumber } = require('../errors/validate');

const helpers = () => require('./helpers');

defineLazy(EventEmitter, {
  addAbortListener: () => helpers().addAbortListener,
  once: () => helpers().once,
  on: () => require('./iterator').on,
  getEventListeners: () => helpers().getEventListeners,
  getMaxListeners: () => helpers().getMaxListeners,
  setMaxListeners: () => helpers().setMaxListeners,
  listenerCount: () => helpers().listenerCount,
  EventEmitterAsyncResource: () => require('./resource').EventEmitterAsyncResource,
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
