'use strict';

const process = require('../process/process');

/** @type {typeof import('node:stream').Duplex} */
const Duplex = require('./duplex').Duplex;

/** One end of a pair: what is written here is read at the other. */
class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #peer = this;
  /**
   * Ends the peer's write, once this side wants more.
   * @type {(() => void) | undefined}
   */
  #release;

  /** @param {import('node:stream').DuplexOptions} [options] */
  static pair(options) {
    const sides = [new DuplexSide(options), new DuplexSide(options)];
    [sides[1].#peer, sides[0].#peer] = sides;
    return sides;
  }

  _read() {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }

  /** @type {import('node:stream').Duplex['_write']} */
  _write(chunk, encoding, done) {
    if (chunk.length === 0) return process.nextTick(done);
    this.#peer.push(chunk);
    this.#peer.#release = done;
  }

  /** @param {() => void} done */
  _final(done) {
    this.#peer.once('end', done).push(null);
  }

  /** @type {import('node:stream').Duplex['_destroy']} */
  _destroy(error, done) {
    const peer = this.#peer;
    if (!peer.destroyed) process.nextTick(() => (error ? peer.destroy() : peer.push(null)));
    done(error);
  }
}

/** @param {import('node:stream').DuplexOptions} [options] */
const duplexPair = (options) => DuplexSide.pair(options);

module.exports = { duplexPair };
