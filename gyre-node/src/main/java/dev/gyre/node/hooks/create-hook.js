'use strict';
// Once a hook is enabled, each callback is wrapped as it is handed to the loop. Until then the queues
// know nothing of hooks: their binding's functions are swapped, so that they need no check.

const { coded } = require('../errors/errors');
const { links } = require('../lazy/lazy');
const {
  enabled,
  end,
  endWhenCollected,
  enter,
  leave,
  newScope,
  tell,
  unwind,
} = require('./scopes');

const context = binding('hooks/context');
const loop = binding('timers');

/** @type {WeakMap<object, import('./scopes').Scope>} */
const scopes = new WeakMap();

/** @type {(type: string, resource: object, trigger?: number) => import('./scopes').Scope} */
function begin(type, resource, trigger) {
  const scope = newScope(resource, trigger);
  end(scopes.get(resource));
  scopes.set(resource, scope);
  tell('init', scope.id, type, scope.trigger, resource);
  return scope;
}

/**
 * A throw leaves the scope in place, for the listeners of uncaughtException.
 * @type {(type: string, resource: object, callback: AnyFunction, isLast?: () => boolean) => any}
 */
function wrap(type, resource, callback, isLast) {
  const scope = begin(type, resource);
  /** @type {(this: unknown, ...args: unknown[]) => void} */
  return function (...args) {
    enter(scope);
    try {
      Reflect.apply(callback, this, args);
    } finally {
      if (isLast?.()) end(scope);
    }
    leave(scope);
  };
}

/** @type {(type: string, callback: AnyFunction) => any} */
const once = (type, callback) => wrap(type, {}, callback, () => true);

const plain = { ...loop };

/** @type {Map<unknown, object>} The timer or immediate of each token that the loop holds. */
const owners = new Map();

/**
 * @template Token
 * @param {string} type
 * @param {any} owner
 * @param {AnyFunction} callback
 * @param {(wrapped: AnyFunction) => Token} schedule
 */
function scheduled(type, owner, callback, schedule) {
  const isLast = () => (type === 'Immediate' || owner._destroyed) && owners.delete(token);
  /** @type {Token} */
  const token = schedule(wrap(type, owner, callback, isLast));
  owners.set(token, owner);
  return token;
}

/** @type {(set: typeof loop.setTimeout) => typeof loop.setTimeout} */
const setting = (set) => (millis, fire, timer) =>
  scheduled('Timeout', timer, fire, (wrapped) => set(millis, wrapped, timer));

/** @type {(cancel: AnyFunction) => (token: unknown) => void} */
const cancelling = (cancel) => (token) => {
  cancel(token);
  const owner = owners.get(token);
  if (owner) end(scopes.get(owner));
  owners.delete(token);
};

/** @type {Partial<typeof loop>} */
const watched = {
  nextTick: (callback, ...rest) => plain.nextTick(once('TickObject', callback), ...rest),
  queueMicrotask: (callback) => plain.queueMicrotask(once('Microtask', callback)),
  setTimeout: setting(plain.setTimeout),
  setInterval: setting(plain.setInterval),
  setImmediate: (callback, owner, ...args) =>
    scheduled('Immediate', owner, callback, (wrapped) =>
      plain.setImmediate(wrapped, owner, ...args),
    ),
  cancelTimer: cancelling(plain.cancelTimer),
  cancelImmediate: cancelling(plain.cancelImmediate),
};

/** @type {Record<string, (promise: object, parent?: object) => void>} */
const promiseHooks = {
  init: (promise, parent) =>
    endWhenCollected(begin('PROMISE', promise, parent && scopes.get(parent)?.id)),
  before(promise) {
    const scope = scopes.get(promise);
    if (scope) enter(scope);
  },
  after: (promise) => leave(scopes.get(promise)),
  settled(promise) {
    const scope = scopes.get(promise);
    if (scope) tell('promiseResolve', scope.id);
  },
};

/** @type {(name: string, done: AnyFunction) => AnyFunction} */
const ofJob = (name, done) => once(name ? `${name.toUpperCase()}REQUEST` : 'FSREQCALLBACK', done);

/** @type {(() => void) | undefined} */
let stopPromises;

function watch() {
  Object.assign(loop, watched);
  context.wrapJobs(ofJob);
  links.hooks = { once, wrap, end: (resource) => end(scopes.get(resource)) };
  links.unwind = unwind;
  stopPromises ??= require('../v8/promise-hooks').createHook(promiseHooks);
}

/** A promise's job that is under way must still hear of its end, so this waits for it. */
function stopWatching() {
  if (enabled.listeners.length > 0) return;
  Object.assign(loop, plain);
  owners.clear();
  context.wrapJobs(undefined);
  links.hooks = undefined;
  stopPromises?.();
  stopPromises = undefined;
}

class AsyncHook {
  /** @type {import('./scopes').Listener} */
  #listener;

  /** @param {import('./scopes').Listener['callbacks']} given */
  constructor({ init, before, after, destroy, promiseResolve }) {
    const callbacks = { init, before, after, destroy, promiseResolve };
    for (const [name, callback] of Object.entries(callbacks)) {
      if (callback !== undefined && typeof callback !== 'function') {
        throw coded(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${name} must be a function`);
      }
    }
    this.#listener = { hook: this, callbacks };
  }

  enable() {
    enabled.listeners = [...new Set(enabled.listeners).add(this.#listener)];
    watch();
    return this;
  }

  disable() {
    enabled.listeners = enabled.listeners.filter((each) => each !== this.#listener);
    plain.queueMicrotask(stopWatching);
    return this;
  }
}

module.exports = { AsyncHook };
