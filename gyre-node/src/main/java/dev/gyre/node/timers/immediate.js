'use strict';

const loop = binding('timers');

class Immediate {
  #immediate;

  /**
   * @param {AnyFunction} callback
   * @param {unknown[]} args
   */
  constructor(callback, args) {
    this.#immediate =
      args.length === 0
        ? loop.setImmediate(callback, this)
        : loop.setImmediate(callback, this, ...args);
  }

  get _destroyed() {
    return !loop.isQueued(this.#immediate);
  }

  get _onImmediate() {
    return this._destroyed ? null : loop.immediateCallback(this.#immediate);
  }

  ref() {
    loop.refImmediate(this.#immediate);
    return this;
  }

  unref() {
    loop.unrefImmediate(this.#immediate);
    return this;
  }

  hasRef() {
    return loop.immediateHasRef(this.#immediate);
  }

  [Symbol.dispose]() {
    loop.cancelImmediate(this.#immediate);
  }

  /** @param {unknown} immediate anything but an Immediate is ignored */
  static clear(immediate) {
    if (typeof immediate === 'object' && immediate !== null && #immediate in immediate) {
      loop.cancelImmediate(immediate.#immediate);
    }
  }
}

module.exports = { Immediate };
