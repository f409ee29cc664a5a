'use strict';

const { Link } = require('../net/link');
const { Writable } = require('../stream/stream');
const { noteLostWrite } = require('./output');

/**
 * @typedef {import('../net/link').Piece} Piece
 * @typedef {import('../net/link').Done} Done
 */

/** Standard output or error. As in Node, neither an error nor end() closes it for good. */
class StandardStream extends Writable {
  /** How many of the pieces in the stream's buffer Java has already. */
  #ahead = 0;
  #hasReader = true;
  #link;

  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this._isStdio = true;
    this.#link = Link.open(fd, true);
  }

  get _handle() {
    return this.#link;
  }

  /** @type {(...args: any[]) => boolean} */
  write(chunk, encoding, done) {
    const hasRoom = super.write(chunk, encoding, done);
    if (this.#link.writing) this.#handOver();
    return hasRoom;
  }

  /** @type {(...args: any[]) => this} */
  end(chunk, encoding, done) {
    super.end(chunk, encoding, done);
    if (this.#link.writing) this.#handOver();
    return this;
  }

  /** What waits behind a full pipe waits in Java, where an exit cannot lose it. */
  #handOver() {
    /** @type {{ buffered: Piece[] }} */
    const { buffered } = Reflect.get(/** @type {object} */ (this), '_writableState');
    while (this.#ahead < buffered.length) this.#link.send([buffered[this.#ahead++]], '');
  }

  /**
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   * @param {Done} done
   */
  _write(data, encoding, done) {
    const ahead = this.#ahead;
    this.#ahead = 0;
    const unsent = Array.isArray(data) ? data.slice(ahead) : data;
    if (ahead > 0 && (unsent === data || unsent.length === 0)) done();
    else if (!this.#hasReader && this.listenerCount('error') === 0) this.#lose(done);
    else this.#link.write(unsent, encoding, (error) => (error ? this.#fail(error, done) : done()));
  }

  /**
   * @param {Piece[]} pieces
   * @param {Done} done
   */
  _writev(pieces, done) {
    StandardStream.prototype._write.call(this, pieces, '', done);
  }

  /**
   * @param {NodeJS.ErrnoException} error
   * @param {Done} done
   */
  #fail(error, done) {
    this.#link.close();
    this.#link = Link.open(this.fd, true);
    this.#hasReader = error.code !== 'EPIPE';
    if (this.#hasReader || this.listenerCount('error') > 0) done(error);
    else this.#lose(done);
  }

  /** @param {Done} done */
  #lose(done) {
    noteLostWrite();
    done();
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
