'use strict';
// EventEmitter's methods. `process` needs them at every start, so the rest of `events` is elsewhere.
// Packages read `_events`, so it has Node's shape: per name, one listener or an array of several.

const { validateFunction, validateNumber } = require('../validate');

/**
 * @typedef {string | symbol} Name
 * @typedef {EventEmitter & { [captures]?: boolean }} Capturing
 * @typedef {AnyFunction & { listener?: AnyFunction }} Listener
 * @typedef {Listener[] & { warned?: boolean }} Listeners
 * @typedef {Record<Name, Listener | Listeners | undefined>} Table
 */

// Realms that share code also share registered symbols, and so the shapes of objects with such keys.
const errorMonitor = Symbol.for('events.errorMonitor');
const captures = Symbol.for('kCapture');
const defaults = { maxListeners: 10 };

/** @returns {typeof import('./failures')} */
const failures = () => require('./failures');

/**
 * A function rather than a class, because old code inherits with EventEmitter.call(this).
 * @constructor
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @this {EventEmitter}
 * @param {{ captureRejections?: boolean }} [options]
 */
EventEmitter.init = function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    reset(this);
  }
  this._maxListeners ||= undefined;
  if (options?.captureRejections) {
    require('../validate').validateBoolean(options.captureRejections, 'options.captureRejections');
  }
  /** @type {Capturing} */ (this)[captures] = options?.captureRejections || capturing[captures];
};

/** @type {Table | undefined} */
EventEmitter.prototype._events = undefined;
EventEmitter.prototype._eventsCount = 0;
/** @type {number | undefined} */
EventEmitter.prototype._maxListeners = undefined;

const { prototype } = EventEmitter;
const capturing = /** @type {Capturing} */ (prototype);
Object.defineProperty(prototype, captures, { value: false, writable: true });

/**
 * @param {EventEmitter} emitter
 * @returns {Table}
 */
function reset(emitter) {
  const table = (emitter._events = Object.create(null));
  emitter._eventsCount = 0;
  return table;
}

/**
 * @param {EventEmitter} emitter
 * @param {Name} name
 * @returns {Listener[]} a copy
 */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

/**
 * @param {EventEmitter} emitter
 * @param {Name} name
 * @param {Listener} listener
 * @param {boolean} inFront
 */
function add(emitter, name, listener, inFront) {
  validateFunction(listener, 'listener');
  if (emitter._events?.newListener !== undefined) {
    emitter.emit('newListener', name, listener.listener ?? listener);
  }
  const table = emitter._events ?? reset(emitter);
  const entry = table[name];
  if (entry === undefined) {
    table[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  /** @type {Listeners} */
  const list = typeof entry === 'function' ? (table[name] = [entry]) : entry;
  if (inFront) list.unshift(listener);
  else list.push(listener);
  const limit = emitter._maxListeners ?? defaults.maxListeners;
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    failures().warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

/**
 * @param {EventEmitter} emitter
 * @param {Name} name
 * @param {Listener} listener
 */
function wrapOnce(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let fired = false;
  /** @param {unknown[]} args */
  const onceWrapper = (...args) => {
    if (fired) return undefined;
    emitter.removeListener(name, onceWrapper);
    fired = true;
    return listener.apply(emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @param {number} n */
EventEmitter.prototype.setMaxListeners = function setMaxListeners(n) {
  validateNumber(n, 'setMaxListeners', 0);
  this._maxListeners = n;
  return this;
};

EventEmitter.prototype.getMaxListeners = function getMaxListeners() {
  return this._maxListeners ?? defaults.maxListeners;
};

/**
 * @param {Name} name
 * @param {unknown[]} args
 * @returns {boolean}
 */
EventEmitter.prototype.emit = function emit(name, ...args) {
  const table = this._events;
  if (name === 'error') {
    if (table?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (table?.error === undefined) throw failures().unhandledError(args[0]);
  }
  const entry = table?.[name];
  if (entry === undefined) return false;
  if (typeof entry === 'function') {
    const result = entry.apply(this, args);
    if (result !== undefined) capture(this, result, name, args);
    return true;
  }
  const list = entry.slice();
  for (let i = 0; i < list.length; i++) {
    const result = list[i].apply(this, args);
    if (result !== undefined) capture(this, result, name, args);
  }
  return true;
};

/**
 * @param {Capturing} emitter
 * @param {unknown} result
 * @param {Name} name
 * @param {unknown[]} args
 */
function capture(emitter, result, name, args) {
  if (emitter[captures] && result !== null) failures().catchRejection(emitter, result, name, args);
}

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.addListener = function addListener(name, listener) {
  return add(this, name, listener, false);
};

EventEmitter.prototype.on = EventEmitter.prototype.addListener;

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.prependListener = function prependListener(name, listener) {
  return add(this, name, listener, true);
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.once = function once(name, listener) {
  this.on(name, wrapOnce(this, name, listener));
  return this;
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.prependOnceListener = function prependOnceListener(name, listener) {
  this.prependListener(name, wrapOnce(this, name, listener));
  return this;
};

/**
 * @param {Name} name
 * @param {Listener} listener
 */
EventEmitter.prototype.removeListener = function removeListener(name, listener) {
  validateFunction(listener, 'listener');
  const table = this._events;
  const entry = table?.[name];
  if (table === undefined || entry === undefined) return this;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return this;
    delete table[name];
    this._eventsCount--;
  } else {
    const index = entry.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    entry.splice(index, 1);
    if (entry.length === 1) table[name] = entry[0];
  }
  if (table.removeListener !== undefined) {
    this.emit('removeListener', name, listener.listener ?? listener);
  }
  return this;
};

EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/** @param {[name?: Name]} which */
EventEmitter.prototype.removeAllListeners = function removeAllListeners(...which) {
  const table = this._events;
  if (table === undefined) return this;
  const name = /** @type {Name} */ (which[0]);
  if (which.length === 0) {
    if (table.removeListener !== undefined) {
      for (const each of Reflect.ownKeys(table)) {
        if (each !== 'removeListener') this.removeAllListeners(each);
      }
      this.removeAllListeners('removeListener');
    }
    reset(this);
  } else if (table.removeListener !== undefined) {
    for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
  } else if (table[name] !== undefined) {
    delete table[name];
    this._eventsCount--;
  }
  return this;
};

/** @param {Name} name */
EventEmitter.prototype.listeners = function listeners(name) {
  return listenersOf(this, name).map((each) => each.listener ?? each);
};

/** @param {Name} name */
EventEmitter.prototype.rawListeners = function rawListeners(name) {
  return listenersOf(this, name);
};

/**
 * @param {Name} name
 * @param {Listener} [listener]
 */
EventEmitter.prototype.listenerCount = function listenerCount(name, listener) {
  const entry = this._events?.[name];
  if (entry === undefined) return 0;
  if (listener === undefined || listener === null) {
    return typeof entry === 'function' ? 1 : entry.length;
  }
  const all = listenersOf(this, name);
  return all.filter((each) => each === listener || each.listener === listener).length;
};

EventEmitter.prototype.eventNames = function eventNames() {
  const table = this._events ?? {};
  return Reflect.ownKeys(table).filter((name) => Reflect.get(table, name) !== undefined);
};

module.exports = { EventEmitter, captures, defaults, errorMonitor };
