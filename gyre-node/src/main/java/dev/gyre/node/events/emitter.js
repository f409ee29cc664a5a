'use strict';
// EventEmitter's methods. `process` needs them at every start, so the rest of `events` is elsewhere.
//
// Packages read `_events`, so its shape is fixed: each name has a slot, which holds one listener or
// an array of several. Such an array only ever grows at its end, and any other change puts a new one
// in the slot. An emit therefore needs no copy: it calls as many as there were when it began.

const { validateBoolean, validateFunction, validateNumber } = require('../errors/validate');

/**
 * @typedef {string | symbol} Name
 * @typedef {AnyFunction & { listener?: AnyFunction }} Listener `listener` is what it stands for
 * @typedef {Listener[] & { warned?: boolean }} Listeners
 * @typedef {Listener | Listeners | undefined} Slot
 * @typedef {{ captureRejections?: boolean }} Options
 *
 * @typedef {object} State Objects that only borrow the methods may lack any of it.
 * @property {Record<Name, Slot> | undefined} _events
 * @property {number} _eventsCount how many slots are filled
 * @property {number | undefined} _maxListeners
 *
 * @typedef {import('node:events') & State & { [captures]?: boolean }} Emitter
 */

// Realms that share code also share registered symbols, and so the shapes of objects with such keys.
const errorMonitor = Symbol.for('events.errorMonitor');
const captures = Symbol.for('kCapture');
const defaults = { maxListeners: 10 };

/** @returns {typeof import('./failures')} */
const failures = () => require('./failures');

/** @param {Listener} entry */
const unwrap = (entry) => entry.listener ?? entry;

/** @type {(entry: Listener, listener: Listener) => boolean} */
const standsFor = (entry, listener) => entry === listener || entry.listener === listener;

/** @type {(emitter: Emitter, name: Name) => boolean} */
const isHeard = (emitter, name) => emitter._events?.[name] !== undefined;

/** @param {Emitter} emitter */
const limitOf = (emitter) => emitter._maxListeners ?? defaults.maxListeners;

/**
 * @param {Emitter} emitter
 * @returns {Record<Name, Slot>}
 */
function startAfresh(emitter) {
  const slots = (emitter._events = Object.create(null));
  emitter._eventsCount = 0;
  return slots;
}

/**
 * Returns a slot's listeners as an array, which may be the slot's own.
 * @param {Emitter} emitter
 * @param {Name} name
 * @returns {Listeners}
 */
function read(emitter, name) {
  const slot = emitter._events?.[name];
  return typeof slot === 'function' ? [slot] : (slot ?? []);
}

/**
 * The one place where a slot is replaced.
 * @param {Emitter} emitter
 * @param {Name} name
 * @param {Slot} before
 * @param {Slot} after
 */
function replace(emitter, name, before, after) {
  const slots = emitter._events ?? startAfresh(emitter);
  if (after === undefined) {
    delete slots[name];
    emitter._eventsCount--;
  } else {
    slots[name] = after;
    if (before === undefined) emitter._eventsCount++;
  }
}

/**
 * Returns a new array, which is no more in need of a warning than the one that it follows.
 * @type {(old: Listeners, at: number, dropped: number, ...added: Listener[]) => Listeners}
 */
function edited(old, at, dropped, ...added) {
  const next = old.toSpliced(at, dropped, ...added);
  return old.warned ? Object.assign(next, { warned: true }) : next;
}

/**
 * Returns what is left of a slot without the last entry for `listener`, or the slot if it has none.
 * @param {Slot} slot
 * @param {Listener} listener
 * @returns {Slot}
 */
function without(slot, listener) {
  if (typeof slot !== 'object') return slot && standsFor(slot, listener) ? undefined : slot;
  for (let at = slot.length - 1; at >= 0; at--) {
    if (standsFor(slot[at], listener)) return slot.length > 2 ? edited(slot, at, 1) : slot[1 - at];
  }
  return slot;
}

/**
 * @param {Emitter} emitter
 * @param {Name} name
 * @param {Listener} entry
 * @param {boolean} goesFirst
 */
function subscribe(emitter, name, entry, goesFirst) {
  validateFunction(entry, 'listener');
  if (emitter._events?.newListener) emitter.emit('newListener', name, unwrap(entry));
  const slot = emitter._events?.[name];
  if (slot === undefined) return replace(emitter, name, slot, entry);

  /** @type {Listeners} */
  let all;
  if (typeof slot === 'function') all = goesFirst ? [entry, slot] : [slot, entry];
  else if (goesFirst) all = edited(slot, 0, 0, entry);
  else (all = slot).push(entry);
  if (all !== slot) replace(emitter, name, slot, all);

  const limit = limitOf(emitter);
  if (all.length <= limit || limit <= 0 || all.warned) return;
  all.warned = true;
  failures().warnOfLeak(emitter, name, all.length, limit);
}

/**
 * Returns a stand-in for `listener` that removes itself and calls it, the first time only.
 * @param {Emitter} emitter
 * @param {Name} name
 * @param {Listener} listener
 */
function singleUse(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let calls = 0;
  /** @param {unknown[]} args */
  const onceWrapper = (...args) => {
    if (calls++ > 0) return undefined;
    emitter.removeListener(name, onceWrapper);
    return listener.apply(emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/**
 * Shows an error to the monitors, and throws it unless a listener is there to take it.
 * @param {Emitter} emitter
 * @param {unknown[]} args
 */
function screenError(emitter, args) {
  if (isHeard(emitter, errorMonitor)) emitter.emit(errorMonitor, ...args);
  if (!isHeard(emitter, 'error')) throw failures().unhandledError(args[0]);
}

/**
 * Where a program may have replaced one method, as streams do `on`, the others go through it.
 * @satisfies {ThisType<Emitter>}
 */
const methods = {
  /** @param {number} limit */
  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  /** @type {(name: Name, ...args: unknown[]) => boolean} */
  emit(name, ...args) {
    if (name === 'error') screenError(this, args);
    const slot = this._events?.[name];
    if (slot === undefined) return false;
    const isAlone = typeof slot === 'function';
    const count = isAlone ? 1 : slot.length;
    for (let i = 0; i < count; i++) {
      const returned = (isAlone ? slot : slot[i]).apply(this, args);
      if (returned !== undefined && this[captures])
        failures().watch(this, returned, name, args, captures);
    }
    return true;
  },

  /** @type {(name: Name, listener: Listener) => Emitter} */
  addListener(name, listener) {
    subscribe(this, name, listener, false);
    return this;
  },

  /** @type {(name: Name, listener: Listener) => Emitter} */
  prependListener(name, listener) {
    subscribe(this, name, listener, true);
    return this;
  },

  /** @type {(name: Name, listener: Listener) => Emitter} */
  once(name, listener) {
    this.on(name, singleUse(this, name, listener));
    return this;
  },

  /** @type {(name: Name, listener: Listener) => Emitter} */
  prependOnceListener(name, listener) {
    this.prependListener(name, singleUse(this, name, listener));
    return this;
  },

  /** @type {(name: Name, listener: Listener) => Emitter} */
  removeListener(name, listener) {
    validateFunction(listener, 'listener');
    const slot = this._events?.[name];
    const left = slot === listener ? undefined : without(slot, listener);
    if (left === slot) return this;
    replace(this, name, slot, left);
    if (this._events?.removeListener) {
      // As in Node, a stand-in is reported as what it stands for only if it was alone.
      this.emit('removeListener', name, typeof slot === 'function' ? unwrap(slot) : listener);
    }
    return this;
  },

  /** @type {(name: Name) => Emitter} */
  removeAllListeners(name) {
    const tellsOfEach = isHeard(this, 'removeListener');
    if (arguments.length === 0) {
      if (tellsOfEach) {
        // Those who are told go last, so that they hear of all the others.
        const others = filledSlots(this).filter((each) => each !== 'removeListener');
        for (const each of [...others, 'removeListener']) this.removeAllListeners(each);
      }
      if (this._events !== undefined) startAfresh(this);
    } else if (tellsOfEach) {
      for (const entry of read(this, name).toReversed()) this.removeListener(name, entry);
    } else if (isHeard(this, name)) {
      replace(this, name, this._events?.[name], undefined);
    }
    return this;
  },

  /** @param {Name} name */
  listeners(name) {
    return read(this, name).map(unwrap);
  },

  /** @param {Name} name */
  rawListeners(name) {
    return read(this, name).slice();
  },

  /** @type {(name: Name, listener?: Listener) => number} */
  listenerCount(name, listener) {
    if (listener) return read(this, name).filter((entry) => standsFor(entry, listener)).length;
    const slot = this._events?.[name];
    return typeof slot === 'function' ? 1 : (slot?.length ?? 0);
  },

  eventNames() {
    return filledSlots(this);
  },
};

/** @param {Emitter} emitter */
function filledSlots(emitter) {
  return Reflect.ownKeys(emitter._events ?? {}).filter((name) => isHeard(emitter, name));
}

/**
 * A function rather than a class, because old code inherits with EventEmitter.call(this). All the
 * work is in `init`, which tools replace to hear of each new emitter.
 * @this {Emitter}
 * @param {Options} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * Listeners that were added earlier stay, unless they are those of an emitter that is the prototype.
 * @this {Emitter}
 * @param {Options} [options]
 */
EventEmitter.init = function init(options) {
  const slots = this._events;
  const hasOwnSlots = slots !== undefined && slots !== Object.getPrototypeOf(this)._events;
  if (!hasOwnSlots) startAfresh(this);
  this._maxListeners ||= undefined;
  const asked = options?.captureRejections;
  if (asked) validateBoolean(asked, 'options.captureRejections');
  this[captures] = asked || EventEmitter.prototype[captures];
};

// Assigned, and so enumerable: packages mix the prototype into objects of their own.
Object.assign(
  EventEmitter.prototype,
  { _events: undefined, _eventsCount: 0, _maxListeners: undefined },
  methods,
  { on: methods.addListener, off: methods.removeListener },
);
Object.defineProperty(EventEmitter.prototype, captures, { value: false, writable: true });

module.exports = {
  EventEmitter: /** @type {(new (options?: Options) => Emitter) & typeof EventEmitter} */ (
    EventEmitter
  ),
  captures,
  defaults,
  errorMonitor,
};
