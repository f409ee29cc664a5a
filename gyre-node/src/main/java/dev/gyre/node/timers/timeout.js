'use strict';
// The objects that setTimeout and setInterval return. The loop holds the timers themselves.

const loop = binding('timers');

const LONGEST = 2 ** 31 - 1;
const UNREF = 1;
const DESTROYED = 2;

/**
 * The timers that have been turned into numbers, so that such a number can clear one.
 * @type {Record<string, Timeout | undefined>}
 */
const byId = Object.create(null);
let lastId = 0;

/** @param {any} requested */
function toDelay(requested) {
  const delay = requested === undefined ? 1 : requested * 1;
  if (delay >= 1 && delay <= LONGEST) return delay;
  if (!(delay >= 0 && delay < 1)) require('./warnings').warnOfDelay(delay);
  return 1;
}

/** @param {Timeout} timeout */
function call(timeout) {
  if (timeout._timerArgs === undefined) timeout._onTimeout?.();
  else timeout._onTimeout?.(...timeout._timerArgs);
}

// A GraalJS object has room for three numbers and four other values, and a private method that is
// not static counts as one. Any more would add a fifth to the heap that a timer takes.
class Timeout {
  #timer;
  #flags = 0;
  #id = 0;

  /**
   * @param {AnyFunction} callback
   * @param {unknown} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    // Packages read and write these, so they keep Node's names.
    this._idleTimeout = toDelay(delay);
    /** @type {AnyFunction | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    /** @type {number | null} */
    this._repeat = repeats ? this._idleTimeout : null;
    this.#timer = repeats
      ? loop.setInterval(this._idleTimeout, Timeout.#fireInterval, this)
      : loop.setTimeout(this._idleTimeout, Timeout.#fireTimeout, this);
  }

  /** @this {Timeout} */
  static #fireTimeout() {
    try {
      call(this);
    } finally {
      if (this._repeat && this._idleTimeout !== -1) Timeout.#repeatEvery(this, this._repeat);
      else if (!loop.isArmed(this.#timer)) this._destroyed = true;
    }
  }

  /** @this {Timeout} */
  static #fireInterval() {
    try {
      call(this);
    } finally {
      if (!this._repeat || !this._onTimeout || this._idleTimeout === -1) this.close();
      else if (this._repeat !== this._idleTimeout) Timeout.#repeatEvery(this, this._repeat);
    }
  }

  /**
   * @param {Timeout} timeout
   * @param {number} period
   */
  static #repeatEvery(timeout, period) {
    timeout._idleTimeout = period;
    Timeout.#replace(timeout, loop.setInterval, Timeout.#fireInterval);
  }

  /**
   * @param {Timeout} timeout
   * @param {typeof loop.setTimeout} set
   * @param {AnyFunction} fire
   */
  static #replace(timeout, set, fire) {
    loop.cancelTimer(timeout.#timer);
    timeout.#timer = set(timeout._idleTimeout, fire, timeout);
    if (timeout.#flags & UNREF) loop.unrefTimer(timeout.#timer);
  }

  /** When the delay last began, in milliseconds of process.uptime. */
  get _idleStart() {
    return loop.armedAt(this.#timer);
  }

  set _idleStart(value) {
    const plain = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(this, '_idleStart', plain);
  }

  get _destroyed() {
    return (this.#flags & DESTROYED) !== 0;
  }

  set _destroyed(destroyed) {
    this.#flags = destroyed ? this.#flags | DESTROYED : this.#flags & ~DESTROYED;
    if (this.#id === 0) return;
    if (destroyed) delete byId[this.#id];
    else byId[this.#id] = this;
  }

  refresh() {
    if (this._idleTimeout < 0) return this;
    // One that has finished starts anew, in the async context of whoever refreshes it.
    if (this._destroyed || !loop.refreshTimer(this.#timer, this._idleTimeout)) {
      this._destroyed = false;
      Timeout.#replace(this, loop.setTimeout, Timeout.#fireTimeout);
    }
    return this;
  }

  unref() {
    if (!(#timer in this)) return this;
    this.#flags |= UNREF;
    loop.unrefTimer(this.#timer);
    return this;
  }

  ref() {
    if (!(#timer in this)) return this;
    this.#flags &= ~UNREF;
    loop.refTimer(this.#timer);
    return this;
  }

  hasRef() {
    return (this.#flags & UNREF) === 0;
  }

  close() {
    this._onTimeout = null;
    this._idleTimeout = -1;
    this._destroyed = true;
    loop.cancelTimer(this.#timer);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    this.#id ||= ++lastId;
    if (!this._destroyed) byId[this.#id] = this;
    return this.#id;
  }

  /** @param {unknown} timer a Timeout, its number, or anything else, which is ignored */
  static clear(timer) {
    if (typeof timer === 'number' || typeof timer === 'string') byId[timer]?.close();
    else if (typeof timer === 'object' && timer !== null && #timer in timer) timer.close();
  }
}

module.exports = { Timeout };
