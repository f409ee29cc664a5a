'use strict';

const { Link } = require('../net/link');

/** Any duplex stream, in the shape of a Link. */
class StreamLink extends Link {
  #stream;

  /** @param {import('node:stream').Duplex} stream */
  constructor(stream) {
    super(false);
    this.#stream = stream.pause();
    stream.on('end', () => this.owner?._peerEnded());
    stream.on('data', (chunk) => {
      if (ArrayBuffer.isView(chunk)) return this.owner?._received(/** @type {Buffer} */ (chunk));
      const message = 'Stream has StringDecoder set or is in objectMode';
      this.owner?.destroy(require('../errors/errors').coded(Error, 'ERR_STREAM_WRAP', message));
    });
  }

  readStart() {
    this.#stream.resume();
  }

  readStop() {
    this.#stream.pause();
  }

  /** @type {InstanceType<typeof Link>['write']} */
  write(data, _encoding, done) {
    this.#stream.write(data, done);
  }

  /** @param {import('../net/link').Done} done */
  end(done) {
    this.#stream.end(() => done());
  }

  ref() {
    Reflect.get(this.#stream, 'ref')?.call(this.#stream);
  }

  unref() {
    Reflect.get(this.#stream, 'unref')?.call(this.#stream);
  }
}

module.exports = { StreamLink };
