'use strict';
// TLS as a Link on top of another. No data passes either way until the owner has heard that a
// handshake is over, and has had its chance to refuse the peer by closing.

const { Buffer } = require('../buffer/buffer');
const { Bytes, encodingId } = require('../buffer/bytes');
const { later } = require('../net/context');
const { streamError } = require('../net/failures');
const { setImmediate } = require('../timers/timers');
const { Layer } = require('./layer');

const native = binding('tls/session');

/**
 * @typedef {import('../net/link').Done} Done
 * @typedef {import('../net/link').Piece} Piece
 * @typedef {object} Listener
 * @property {() => void} wanted there is something to write, and no handshake yet
 * @property {(event: Exclude<TlsEvent, 'end'>) => void} happened
 */

const LARGEST_RECORD = 16 * 1024;

class TlsLink extends Layer {
  #listener;
  /** @type {{ data: Piece[] | Piece['chunk'], encoding: string } | undefined} */
  #unsealed;
  /** @type {Done | undefined} */
  #whenWritten;
  /** @type {Done | undefined} */
  #whenEnded;
  /** @type {Buffer | undefined} */
  #unread;
  #chunkSize = 0;
  #started = false;
  #shaking = true;
  #held = false;
  #accepted = false;
  #pumping = false;
  #queued = 0;
  #sending = false;
  #peerGone = false;
  #ended = false;
  #ending = false;
  #shut = false;
  session;
  #finished = 0;
  /** How many renegotiations the peer has begun of late. It has Node's name. */
  handshakes = 0;

  /**
   * @param {boolean} isServer
   * @param {Listener} listener
   */
  constructor(isServer, listener) {
    super();
    this.#listener = listener;
    this.session = native.create(isServer);
  }

  /**
   * Begins a handshake, or answers the hello that came.
   * @param {() => void} begin
   */
  shake(begin) {
    if (this.closed) return;
    this.#started = this.#shaking = true;
    this.#held = false;
    if (this.#attempt(begin)) this.advance();
  }

  /** @param {() => void} work */
  #attempt(work) {
    try {
      work();
      return true;
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
      return false;
    }
  }

  /** @param {Error} error */
  #fail(error) {
    const done = this.#unsealed && this.#whenWritten;
    this.#held = true;
    this.#accepted = false;
    this.#sendOutput();
    if (!done) return void this.owner?.destroy(error);
    this.#unsealed = this.#whenWritten = undefined;
    const failure = streamError({ code: 'EPROTO', syscall: 'write' });
    failure.message += ` ${error.message}`;
    done(failure);
  }

  /** @param {Buffer} bytes */
  _received(bytes) {
    native.receive(this.session, bytes);
    this._unrefTimer();
    if (this.#held) this.inner?.readStop();
    this.advance();
  }

  _peerEnded() {
    this.#peerGone = true;
    this.advance();
  }

  /** Does whatever can be done now. */
  advance() {
    if (this.#pumping || this.#held || this.closed) return;
    this.#pumping = true;
    try {
      while (this.#wantsInput && this.#step());
    } finally {
      // What a listener's throw has left must not wait for more bytes to come.
      if (this.#wantsInput && this.#pumping) setImmediate(() => this.advance());
      this.#pumping = false;
    }
    if (this.#held || this.closed) return;
    if (this.#wantsInput) this.inner?.readStart();
    else this.inner?.readStop();
    this.#flush();
  }

  get #wantsInput() {
    return (
      !this.#held && !this.closed && !this.#ended && (this.#finished === 0 || this.#chunkSize > 0)
    );
  }

  /** Returns whether there may be more. */
  #step() {
    /** @type {ReturnType<typeof native.next>} */
    let event;
    try {
      event = this.#unread ? undefined : native.next(this.session);
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
      return false;
    }
    if (typeof event === 'object') this.#unread = new Bytes(event);
    if (this.#unread) {
      this.#deliver(this.#unread);
    } else if (event === 'end' || (event === undefined && this.#peerGone)) {
      this.#ended = true;
      this.owner?._peerEnded();
    } else if (typeof event === 'string') {
      this.#tell(event);
    } else {
      this.#pumping = false;
    }
    return this.#pumping;
  }

  /** @param {Buffer} bytes */
  #deliver(bytes) {
    const size = Math.min(bytes.length, this.#chunkSize);
    this.#unread = size < bytes.length ? bytes.subarray(size) : undefined;
    this.bytesRead += size;
    this.owner?._received(this.#unread ? bytes.subarray(0, size) : bytes);
  }

  /** @param {Exclude<TlsEvent, 'end'>} event */
  #tell(event) {
    if (event === 'hello') this.#held = true;
    else if (event === 'renegotiation') this.#shaking = true;
    else if (event === 'secure') this.#holdForTicks();
    this.#listener.happened(event);
  }

  /** What follows the handshake waits for the ticks and promise jobs of those who heard of it. */
  #holdForTicks() {
    this.#finished++;
    this.#held = true;
    this.#shaking = this.#accepted = false;
    const goOn = () => {
      this.#held = false;
      this.advance();
    };
    process.nextTick(() => queueMicrotask(() => process.nextTick(goOn)));
  }

  #flush() {
    if (this.#unsealed && !this.#shaking && !this.#attempt(() => this.#seal())) return;
    if (this.#sending || !this.isOpen || this.#sendOutput() || this.#unsealed) return;
    if (this.#whenWritten) setImmediate(this.#whenWritten);
    this.#whenWritten = undefined;
    if (this.#whenEnded && !this.#shut) {
      this.#shut = true;
      this.inner?.end(() => this.#finish());
    }
  }

  #seal() {
    if (!this.#unsealed) return;
    const { data, encoding } = this.#unsealed;
    const whole = Array.isArray(data) ? join(data) : data;
    this.bytesWritten +=
      typeof whole === 'string'
        ? native.sendText(
            this.session,
            whole,
            encodingId(encoding === 'buffer' ? 'utf8' : encoding),
          )
        : native.send(this.session, whole);
    this.#unsealed = undefined;
  }

  /** Returns whether the link below is still busy with it. */
  #sendOutput() {
    const bytes = !this.#sending && this.isOpen && native.takeOutput(this.session);
    if (!bytes || this.#shut) return false;
    let isLate = false;
    this.#sending = true;
    this.inner?.write(new Bytes(bytes), 'buffer', (error) => {
      this.#sending = false;
      if (error) this.#written(error);
      else if (isLate && !this.#held) this.#flush();
    });
    isLate = true;
    return this.#sending;
  }

  /** @param {Error} error */
  #written(error) {
    const done = this.#whenWritten;
    this.#unsealed = this.#whenWritten = undefined;
    if (done) done(error);
    else if (!this.closed) this.destroy(error);
  }

  /** @param {NodeJS.ErrnoException} [error] */
  destroy(error) {
    // A peer that has said all it had to need not have waited for the closing alert.
    if (this.#ending && this.#ended && error?.syscall === 'write') this.#finish();
    else super.destroy(error);
  }

  #finish() {
    const done = this.#whenEnded;
    this.#whenEnded = undefined;
    done?.();
  }

  /** The owner has judged the peer, so a write need not wait. */
  accept() {
    this.#accepted = true;
  }

  get writeQueueSize() {
    return this.inner?.writeQueueSize || this.#queued;
  }

  get reading() {
    return this.#chunkSize > 0;
  }

  readStart(chunkSize = LARGEST_RECORD) {
    if (this.#chunkSize === chunkSize) return;
    this.#chunkSize = chunkSize;
    this.advance();
  }

  readStop() {
    this.#chunkSize = 0;
    if (this.#finished > 0) this.inner?.readStop();
  }

  /**
   * As in Node, it never calls back before it returns.
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   * @param {Done} done
   */
  write(data, encoding, done) {
    this.#unsealed = { data, encoding };
    this.#queued = data.length;
    this.#whenWritten = later((error) => {
      this.#queued = 0;
      done(error);
    });
    this._unrefTimer();
    if (!this.#started) this.#listener.wanted();
    if ((this.#accepted || !this.#held) && !this.closed) this.#flush();
  }

  /** @param {Done} done */
  end(done) {
    this.#ending = true;
    this.#whenEnded = later(done);
    if (!this.#shaking) native.end(this.session);
    if (!this.#held && !this.closed) this.#flush();
  }

  close(done = () => {}, abruptly = false) {
    const onceClosed = () => {
      if (this.#whenWritten) this.#written(streamError({ code: 'ECANCELED', syscall: 'write' }));
      this.#finish();
      done();
    };
    super.close(onceClosed, abruptly);
  }

  /** Returns why the peer's certificate is not to be trusted. It has Node's name. */
  verifyError() {
    if (this.#finished > 0) return native.verify(this.session) ?? null;
    const { coded } = require('../errors/errors');
    return coded(Error, 'UNABLE_TO_GET_ISSUER_CERT', 'unable to get issuer certificate');
  }
}

/**
 * Small pieces share a record.
 * @param {Piece[]} pieces
 */
const join = (pieces) =>
  Buffer.concat(
    pieces.map(({ chunk, encoding }) =>
      typeof chunk === 'string'
        ? Buffer.from(chunk, /** @type {BufferEncoding} */ (encoding))
        : chunk,
    ),
  );

module.exports = { TlsLink };
