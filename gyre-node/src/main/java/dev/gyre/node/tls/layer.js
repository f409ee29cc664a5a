'use strict';
// A Link that lies on another: its own, or that of a socket which it has taken over.

const { Link } = require('../net/link');
const { Socket } = require('../net/socket');
const { StreamLink } = require('./stream-link');

/** @typedef {InstanceType<typeof Link>} Lower */

class Layer extends Link {
  /** @type {(import('node:stream').Duplex & { _unrefTimer?(): void }) | undefined} */
  #wrapped;
  #wrappedIsOpen = false;
  /** @type {Lower | undefined} */
  inner;
  /** Whether the link below may be written to. */
  isOpen = false;
  closed = false;

  constructor() {
    super(false);
  }

  /** @param {Lower} inner */
  attach(inner) {
    this.inner = inner;
    this.isTcp = inner.isTcp;
    inner.owner = /** @type {import('../net/link').Owner} */ (/** @type {unknown} */ (this));
    if (!this.hasRef()) inner.unref();
  }

  /** @param {import('node:stream').Duplex} stream */
  wrap(stream) {
    this.#wrapped = stream;
    this.#wrappedIsOpen = !stream.destroyed;
    stream.on('error', (error) => this.destroy(error));
    stream.once('close', () => {
      this.#wrappedIsOpen = false;
      this.owner?.destroy();
    });
    if (stream.destroyed) process.nextTick(() => this.owner?.destroy());
    else if (!(stream instanceof Socket)) this.#open(new StreamLink(stream));
    else if (stream.pending) stream.once('connect', () => this.#takeOver(stream));
    else this.#takeOver(stream);
  }

  /** @param {InstanceType<typeof Socket>} socket */
  #takeOver(socket) {
    const inner = socket._handle;
    if (!inner || this.closed) return;
    this.attach(inner);
    inner.readStop();
    // What it has read is the start of the handshake, and what it has to write comes before that.
    process.nextTick(() => {
      socket.pause();
      const early = socket.readableLength > 0 && socket.read();
      const hasEnded = Reflect.get(socket, '_readableState').ended;
      if (socket.writableLength > 0 && socket.writable) socket.write('', () => this.#open(inner));
      else this.#open(inner);
      if (ArrayBuffer.isView(early)) inner.owner?._received(/** @type {Buffer} */ (early));
      if (hasEnded) inner.owner?._peerEnded();
    });
  }

  /** @param {Lower} inner */
  #open(inner) {
    this.attach(inner);
    this.isOpen = true;
    process.nextTick(() => this.advance());
  }

  /** The link below can be used. */
  advance() {}

  /** @type {Lower['connect']} */
  connect(remote, local, done) {
    this.inner?.connect(remote, local, (failure) => {
      this.isOpen = !failure;
      done(failure);
      if (!failure) this.advance();
    });
  }

  /** @param {Error} [error] */
  destroy(error) {
    this.owner?.destroy(error);
  }

  _unrefTimer() {
    this.owner?._unrefTimer();
    this.#wrapped?._unrefTimer?.();
  }

  close(done = () => {}, abruptly = false) {
    const wrapped = this.#wrapped;
    this.closed = true;
    this.isOpen = false;
    if (wrapped instanceof Socket && this.#wrappedIsOpen) {
      wrapped._resets = abruptly;
      wrapped.once('close', done);
    } else if (wrapped || !this.inner) {
      super.close(done);
    } else {
      this.inner.close(done, abruptly);
    }
    wrapped?.destroy();
  }

  /** http2-wrapper, and so got, reaches a class through this as it loads. */
  get _parentWrap() {
    return this.#wrapped;
  }

  get fd() {
    return this.inner?.fd ?? -1;
  }

  asyncReset() {
    this.inner?.asyncReset();
  }

  ref() {
    super.ref();
    this.inner?.ref();
  }

  unref() {
    super.unref();
    this.inner?.unref();
  }

  /** @param {'local' | 'remote'} side */
  address(side) {
    return this.inner?.address(side);
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    this.inner?.setNoDelay(enable);
  }

  /**
   * @param {boolean} enable
   * @param {number} idleSeconds
   */
  setKeepAlive(enable, idleSeconds) {
    this.inner?.setKeepAlive(enable, idleSeconds);
  }

  /** @param {number} value */
  setTypeOfService(value) {
    this.inner?.setTypeOfService(value);
  }
}

module.exports = { Layer };
