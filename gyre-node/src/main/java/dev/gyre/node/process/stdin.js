'use strict';

const { Buffer } = require('../buffer/buffer');
const { Readable } = require('../stream/stream');
const { isTerminal } = require('./output');

const native = binding('stdin');

/** Keeps the loop alive only while a read is under way that somebody waits for. */
class Input extends Readable {
  #reader;
  #reading = false;
  #referenced = true;

  /**
   * @param {number} fd
   * @param {{ highWaterMark?: number }} [options]
   */
  constructor(fd, options) {
    super(options);
    this.fd = fd;
    this.#reader = native.open(fd, isTerminal(fd));
  }

  _read() {
    this.#reading = true;
    this.#update();
    native.read(this.#reader, (code, bytes) => {
      this.#reading = false;
      this.#update();
      if (code) this.destroy(require('./failures').failure('read', code));
      else this.push(bytes === undefined ? null : Buffer.from(bytes));
    });
  }

  /** @type {import('node:stream').Readable['_destroy']} */
  _destroy(error, done) {
    this.#update();
    done(error);
  }

  #update() {
    const wanted = !this.isPaused() || this.listenerCount('readable') > 0;
    native.keepAlive(this.#reader, this.#reading && this.#referenced && wanted && !this.destroyed);
    return this;
  }

  /**
   * @param {string | symbol} event
   * @param {AnyFunction} listener
   * @returns {this}
   */
  on(event, listener) {
    return super.on(event, listener).#update();
  }

  pause() {
    return super.pause().#update();
  }

  resume() {
    return super.resume().#update();
  }

  ref() {
    this.#referenced = true;
    return this.#update();
  }

  unref() {
    this.#referenced = false;
    return this.#update();
  }
}
Object.assign(Input.prototype, { addListener: Input.prototype.on });

module.exports = { Input };
