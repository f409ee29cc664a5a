'use strict';

const { Writable } = require('../stream/stream');
const { isWaiting, write } = require('./output');

/** @typedef {{ chunk: string | Uint8Array, encoding: BufferEncoding }} Piece */

/** @param {Piece} piece */
const toData = ({ chunk, encoding }) =>
  typeof chunk !== 'string' || encoding === 'utf8'
    ? chunk
    : require('../buffer/buffer').Buffer.from(chunk, encoding);

/** Standard output or error. As in Node, neither an error nor end() closes it for good. */
class StandardStream extends Writable {
  /** How many of the pieces in the stream's buffer Java has already. */
  #ahead = 0;

  /** @param {1 | 2} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this._isStdio = true;
  }

  /** @type {(...args: any[]) => boolean} */
  write(chunk, encoding, done) {
    const hasRoom = super.write(chunk, encoding, done);
    if (isWaiting(this.fd)) this.#handOver();
    return hasRoom;
  }

  /** @type {(...args: any[]) => this} */
  end(chunk, encoding, done) {
    super.end(chunk, encoding, done);
    if (isWaiting(this.fd)) this.#handOver();
    return this;
  }

  /** What waits behind a full pipe waits in Java, where an exit cannot lose it. */
  #handOver() {
    /** @type {{ buffered: Piece[] }} */
    const { buffered } = Reflect.get(/** @type {object} */ (this), '_writableState');
    while (this.#ahead < buffered.length) write(this.fd, toData(buffered[this.#ahead++]));
  }

  /**
   * @param {Piece['chunk']} chunk
   * @param {BufferEncoding} encoding
   * @param {(error?: Error) => void} done
   */
  _write(chunk, encoding, done) {
    const isSent = this.#ahead > 0;
    this.#ahead = 0;
    if (isSent) done();
    else write(this.fd, toData({ chunk, encoding }), done);
  }

  /**
   * @param {Piece[]} pieces
   * @param {(error?: Error) => void} done
   */
  _writev(pieces, done) {
    const { Buffer } = require('../buffer/buffer');
    const unsent = pieces.slice(this.#ahead).map((piece) => Buffer.from(toData(piece)));
    this.#ahead = 0;
    if (unsent.length === 0) done();
    else write(this.fd, Buffer.concat(unsent), done);
  }

  /**
   * @param {Error | null} error
   * @param {(error: Error | null) => void} done
   */
  _destroy(error, done) {
    this.#ahead = 0;
    done(error);
    /** @type {{ _undestroy(): void }} */ (/** @type {unknown} */ (this))._undestroy();
  }
}

module.exports = { StandardStream };
