'use strict';

const { coded } = require('../errors/errors');
const validate = require('../errors/validate');
const scopes = require('./scopes');

const { running } = scopes;
const context = binding('hooks/context');

/** @typedef {ReturnType<typeof context.get>} Stores */

/**
 * @param {Stores} stores
 * @param {AnyFunction} callback
 * @param {unknown} receiver
 * @param {unknown[]} args
 */
function runIn(stores, callback, receiver, args) {
  const outer = context.get();
  context.set(stores);
  try {
    return Reflect.apply(callback, receiver, args);
  } finally {
    context.set(outer);
  }
}

let hasWarned = false;

function warnOfResource() {
  if (hasWarned) return;
  hasWarned = true;
  const message = 'The asyncResource property of a bound function is deprecated';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0172');
}

class AsyncResource {
  #stores = context.get();
  #scope;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number, requireManualDestroy?: boolean }} [options]
   */
  constructor(type, options = {}) {
    validate.validateString(type, 'type');
    const trigger =
      typeof options === 'number' ? options : (options.triggerAsyncId ?? running().id);
    if (!Number.isSafeInteger(trigger) || trigger < -1) {
      throw coded(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${trigger}`);
    }
    this.#scope = scopes.newScope(this, trigger);
    if (scopes.enabled.listeners.length === 0) return;
    if (type === '') throw coded(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    scopes.tell('init', this.#scope.id, type, trigger, this);
    if (!Object(options).requireManualDestroy) scopes.endWhenCollected(this.#scope);
  }

  /**
   * @param {AnyFunction} callback
   * @param {unknown} [receiver]
   * @param {unknown[]} args
   */
  runInAsyncScope(callback, receiver, ...args) {
    scopes.enter(this.#scope);
    try {
      return runIn(this.#stores, callback, receiver, args);
    } finally {
      scopes.leave(this.#scope);
    }
  }

  emitDestroy() {
    scopes.endByHand(this.#scope);
    return this;
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.trigger;
  }

  /**
   * @param {AnyFunction} callback
   * @param {unknown} [receiver]
   */
  bind(callback, receiver) {
    validate.validateFunction(callback, 'fn');
    const resource = this;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const bound = function (...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    };
    const get = () => (warnOfResource(), resource);
    Object.defineProperty(bound, 'asyncResource', { get, enumerable: true, configurable: true });
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /**
   * @param {AnyFunction} callback
   * @param {string} [type]
   * @param {unknown} [receiver]
   */
  static bind(callback, type, receiver) {
    return new AsyncResource(type || 'bound-anonymous-fn').bind(callback, receiver);
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    validate.validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    return context.storeOf(this, this.#defaultValue);
  }

  /** @param {unknown} store */
  enterWith(store) {
    context.enter(this, store);
  }

  /**
   * @param {unknown} store
   * @param {AnyFunction} callback
   * @param {unknown[]} args
   */
  run(store, callback, ...args) {
    // Only this storage is put back: what the callback enters in another one stays.
    const outer = this.getStore();
    if (Object.is(outer, store)) return callback(...args);
    this.enterWith(store);
    try {
      return callback(...args);
    } finally {
      this.enterWith(outer);
    }
  }

  /**
   * @param {AnyFunction} callback
   * @param {unknown[]} args
   */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    context.remove(this);
  }

  /** @param {AnyFunction} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((callback, ...args) => callback(...args));
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  /** @param {import('./scopes').Listener['callbacks']} callbacks */
  createHook: (callbacks) => new (require('./create-hook').AsyncHook)(callbacks),
  executionAsyncResource: () => running().resource,
  executionAsyncId: () => running().id,
  triggerAsyncId: () => running().trigger,
};
