'use strict';

const { Socket } = require('node:net');
const { Duplex } = require('../stream/stream');
const { notBuilt } = require('../errors/errors');

const refusal = () => notBuilt('tls.TLSSocket');

/** Stands where Node keeps the adapter from a stream to a socket. */
function StreamSocket() {
  throw refusal();
}

/**
 * As it loads, http2-wrapper (and so got) wraps an idle stream to reach the adapter's class. That
 * much succeeds. Wrapping a real socket fails, and so does any reading or writing.
 */
class TLSSocket extends Duplex {
  _handle = { _parentWrap: Object.create(StreamSocket.prototype) };

  /** @param {unknown} stream */
  constructor(stream) {
    if (!(stream instanceof Duplex) || stream instanceof Socket) throw refusal();
    super({
      read: () => void this.destroy(refusal()),
      write: (_chunk, _encoding, done) => done(refusal()),
    });
  }
}

module.exports = { TLSSocket };
