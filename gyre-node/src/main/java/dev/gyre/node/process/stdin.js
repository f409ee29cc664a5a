'use strict';

const { Link } = require('../net/link');
const { Socket } = require('../net/socket');

/** Standard input, or a terminal. It keeps the loop alive only while somebody waits for it. */
class Input extends Socket {
  #held = false;

  /**
   * @param {number} fd
   * @param {{ highWaterMark?: number }} [options]
   */
  constructor(fd, options) {
    super({ ...options, handle: Link.open(fd), writable: false, manualStart: true });
    this.fd = fd;
  }

  #update() {
    const wanted = !this.isPaused() || this.listenerCount('readable') > 0;
    if (wanted && this._ref) this._handle?.ref();
    else this._handle?.unref();
    if (wanted && this.#held) this._startReading();
    this.#held &&= !wanted;
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {AnyFunction} listener
   * @returns {this}
   */
  on(event, listener) {
    super.on(event, listener);
    return #held in this ? this.#update() : this;
  }

  /** What comes next may be meant for a process that shares the descriptor. */
  pause() {
    if (this._handle?.reading && this._handle.fd >= 0) {
      this._handle.readStop();
      this.#held = true;
    }
    return super.pause().#update();
  }

  resume() {
    return super.resume().#update();
  }

  ref() {
    return super.ref().#update();
  }

  /** @type {InstanceType<typeof Socket>['_destroy']} */
  _destroy(error, done) {
    if (this.fd > 0) return super._destroy(error, done);
    // Standard input stays open, so there is no close phase to wait for.
    this._handle?.readStop();
    this._handle = null;
    super._destroy(error, done);
  }
}
Object.assign(Input.prototype, { addListener: Input.prototype.on });

module.exports = { Input };
