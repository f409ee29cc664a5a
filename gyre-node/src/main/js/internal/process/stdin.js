'use strict';

const { Buffer } = require('../../buffer');
const { Readable } = require('../../stream');
const { notBuilt } = require('../errors');

const native = binding('stdin');

/** Keeps the loop alive only while a read is under way that somebody waits for. */
class Stdin extends Readable {
  fd = 0;
  #reading = false;
  #referenced = true;

  _read() {
    this.#reading = true;
    this.#update();
    native.read((error, bytes) => {
      this.#reading = false;
      this.#update();
      if (error) this.destroy(error);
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
    native.keepAlive(this.#reading && this.#referenced && wanted && !this.destroyed);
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
Object.assign(Stdin.prototype, { addListener: Stdin.prototype.on });

class TerminalStdin extends Stdin {
  isTTY = true;
  isRaw = false;

  /** @param {unknown} raw */
  setRawMode(raw) {
    if (raw) throw notBuilt('process.stdin.setRawMode');
    return this;
  }
}

// A terminal is not read ahead: what is typed after the program has what it needs is for the shell.
const createStdin = () =>
  binding('process/output').isTerminal(0) ? new TerminalStdin({ highWaterMark: 0 }) : new Stdin();

module.exports = { createStdin };
