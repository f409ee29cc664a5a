'use strict';

const { Writable } = require('../../stream');
const { isTerminal, streams, write } = require('./output');

/** Standard output or error. As in Node, neither an error nor end() closes it for good. */
class StandardStream extends Writable {
  /** @param {1 | 2} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this._isStdio = true;
  }

  /**
   * @param {string | Uint8Array} chunk
   * @param {BufferEncoding} encoding
   * @param {(error?: Error) => void} done
   */
  _write(chunk, encoding, done) {
    const isPlain = typeof chunk !== 'string' || encoding === 'utf8';
    done(write(this.fd, isPlain ? chunk : require('../../buffer').Buffer.from(chunk, encoding)));
  }

  /**
   * @param {Error | null} error
   * @param {(error: Error | null) => void} done
   */
  _destroy(error, done) {
    done(error);
    /** @type {{ _undestroy(): void }} */ (/** @type {unknown} */ (this))._undestroy();
  }
}

/** @param {1 | 2} fd */
function createStream(fd) {
  return (streams[fd] = isTerminal(fd)
    ? new (require('./terminal').WriteStream)(fd)
    : new StandardStream(fd));
}

module.exports = { StandardStream, createStream };
