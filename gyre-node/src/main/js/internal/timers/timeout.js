'use strict';
// The objects that setTimeout and setInterval return. The loop holds the timers themselves.

const loop = binding('timers');

const LONGEST = 2 ** 31 - 1;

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

class Timeout {
  #timer;
  #ref = true;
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
    this._destroyed = false;
    this.#timer = repeats
      ? loop.setInterval(this._idleTimeout, this.#fireInterval, this)
      : loop.setTimeout(this._idleTimeout, this.#fireTimeout, this);
  }

  #call() {
    if (this._timerArgs === undefined) this._onTimeout?.();
    else this._onTimeout?.(...this._timerArgs);
  }

  #fireTimeout() {
    try {
      this.#call();
    } finally {
      if (this._repeat && this._idleTimeout !== -1) this.#repeatEvery(this._repeat);
      else if (!loop.isArmed(this.#timer)) this.#finish();
    }
  }

  #fireInterval() {
    try {
      this.#call();
    } finally {
      if (!this._repeat || !this._onTimeout || this._idleTimeout === -1) this.close();
      else if (this._repeat !== this._idleTimeout) this.#repeatEvery(this._repeat);
    }
  }

  /** @param {number} period */
  #repeatEvery(period) {
    loop.cancelTimer(this.#timer);
    this._idleTimeout = period;
    this.#timer = loop.setInterval(period, this.#fireInterval, this);
    if (!this.#ref) loop.unrefTimer(this.#timer);
  }

  #finish() {
    this._destroyed = true;
    if (this.#id !== 0) delete byId[this.#id];
  }

  refresh() {
    if (this._idleTimeout < 0) return this;
    this._destroyed = false;
    if (this.#id !== 0) byId[this.#id] = this;
    loop.refreshTimer(this.#timer);
    return this;
  }

  unref() {
    this.#ref = false;
    loop.unrefTimer(this.#timer);
    return this;
  }

  ref() {
    this.#ref = true;
    loop.refTimer(this.#timer);
    return this;
  }

  hasRef() {
    return this.#ref;
  }

  close() {
    this._onTimeout = null;
    this._idleTimeout = -1;
    this.#finish();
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
