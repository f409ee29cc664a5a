'use strict';
// What lies under a socket, a pipe, a terminal and a standard stream: the connection in Java, once
// there is one, and the calls that wait on it.

const { Bytes, encodingId } = require('../buffer/bytes');
const { closed, opened } = require('../hooks/handles');
const { links } = require('../lazy/lazy');
const { current, later, runIn } = require('./context');

const native = binding('net/link');
const sockets = () => binding('net');
const failures = () => require('./failures');

/**
 * @typedef {(error?: Error | null) => void} Done
 * @typedef {{ chunk: string | Uint8Array, encoding: string }} Piece
 * @typedef {object} Owner
 * @property {(bytes: Buffer) => void} _received
 * @property {() => void} _peerEnded
 * @property {() => void} _unrefTimer
 * @property {(error?: Error) => unknown} destroy
 */

const LARGEST_CHUNK = 64 * 1024;

class Link {
  /** @type {Token<'Connection'> | undefined} */
  #connection;
  /** @type {((failure?: NetFailure) => void) | undefined} */
  #whenConnected;
  /** @type {Done | undefined} */
  #whenWritten;
  /** @type {Done | undefined} */
  #whenEnded;
  /** @type {(() => void) | undefined} */
  #whenClosed;
  /** @type {import('./context').Context} What the socket's events run in. */
  #context = current();
  #attempts = 0;
  #chunkSize = 0;
  #ref = true;
  #dualStack = false;

  /** @type {Owner | undefined} */
  owner;
  /** False for a descriptor that was opened elsewhere. */
  isSocket = true;
  bytesRead = 0;
  bytesWritten = 0;

  /** @param {boolean} isTcp */
  constructor(isTcp) {
    this.isTcp = isTcp;
  }

  /** @param {Token<'Connection'>} connection */
  static over(connection) {
    const link = new Link(false);
    link.isSocket = false;
    link.#adopt(connection);
    return link;
  }

  /**
   * @param {number} fd
   * @param {boolean} [asOutput] whether each write is taken whole, as a terminal's is
   */
  static open(fd, asOutput = false) {
    return Link.over(native.open(fd, asOutput));
  }

  /**
   * @param {Token<'Connection'>} connection
   * @param {import('node:net').AddressInfo | string} server the address that it came to
   */
  static accepted(connection, server) {
    const link = new Link(typeof server !== 'string');
    link.#dualStack = typeof server !== 'string' && server.family === 'IPv6';
    // The peer began this connection, and not the code that listens.
    link.#context = undefined;
    link.#adopt(connection);
    return link;
  }

  /**
   * Tries one address, and gives up on any that it was trying.
   * @param {NetEndpoint} remote
   * @param {NetEndpoint | undefined} local
   * @param {(failure?: NetFailure) => void} done
   */
  connect(remote, local, done) {
    if (this.#connection) native.close(this.#connection, false);
    closed(this);
    this.#connection = undefined;
    this.#attempts++;
    this.#chunkSize = 0;
    const { connection, failure } = sockets().connect(remote, local);
    if (!connection) return done(failure);
    this.#whenConnected = later(done);
    this.#dualStack = remote.address.includes(':');
    this.#adopt(connection);
    if (!this.#ref) this.unref();
  }

  /** @param {Token<'Connection'>} connection */
  #adopt(connection) {
    const attempt = this.#attempts;
    this.#connection = connection;
    /** @type {LinkListener} */
    const listener = (name, bytes) => {
      if (name === 'received') this.#received(new Bytes(bytes));
      else if (attempt !== this.#attempts) return;
      else this.#handle(name, name === 'failed' ? native.failure(connection) : undefined);
    };
    const type = this.isTcp ? 'TCPWRAP' : 'PIPEWRAP';
    runIn(this.#context, () => native.setListener(connection, opened(type, this, listener)));
  }

  /** Has the socket's events run in the async context of now. It has Node's name. */
  asyncReset() {
    if (this.#context === current() && !links.hooks) return;
    this.#context = current();
    if (this.#connection && !this.isClosed) this.#adopt(this.#connection);
  }

  /** @param {Buffer} bytes */
  #received(bytes) {
    this.bytesRead += bytes.length;
    this.owner?._received(bytes);
  }

  /**
   * @param {ConnectionEvent} name
   * @param {NetFailure | undefined} failure
   */
  #handle(name, failure) {
    if (name === 'closed') this.#closed();
    else if (name === 'ended') this.owner?._peerEnded();
    else if (name === 'finished') this.#ended();
    else if (name === 'drained') this.#written();
    else if (this.#whenConnected) this.#connected(failure);
    else if (failure) this.#failed(failure);
  }

  /** @param {NetFailure | undefined} failure */
  #connected(failure) {
    const done = this.#whenConnected;
    this.#whenConnected = undefined;
    done?.(failure);
  }

  /** @param {Error} [error] */
  #written(error) {
    const done = this.#whenWritten;
    this.#whenWritten = undefined;
    if (!error) this.owner?._unrefTimer();
    done?.(error);
  }

  #ended() {
    const done = this.#whenEnded;
    this.#whenEnded = undefined;
    done?.();
  }

  /** @param {NetFailure} failure */
  #failed(failure) {
    const error = failures().streamError(failure);
    if (failure.syscall === 'write' && this.#whenWritten) this.#written(error);
    else this.owner?.destroy(error);
  }

  #closed() {
    closed(this);
    if (this.#whenWritten) {
      this.#written(failures().streamError({ code: 'ECANCELED', syscall: 'write' }));
    }
    this.#ended();
    this.#whenClosed?.();
  }

  get connection() {
    return this.#connection;
  }

  get fd() {
    return this.#connection ? native.descriptor(this.#connection) : -1;
  }

  get isClosed() {
    return this.#whenClosed !== undefined;
  }

  get writing() {
    return this.#whenWritten !== undefined;
  }

  get reading() {
    return this.#chunkSize > 0;
  }

  readStart(chunkSize = LARGEST_CHUNK) {
    if (this.#chunkSize === chunkSize || !this.#connection) return;
    this.#chunkSize = chunkSize;
    native.resume(this.#connection, chunkSize);
  }

  readStop() {
    if (this.#chunkSize === 0 || !this.#connection) return;
    this.#chunkSize = 0;
    native.pause(this.#connection);
  }

  /**
   * Calls back before it returns if the system takes all the bytes at once.
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   * @param {Done} done
   */
  write(data, encoding, done) {
    const connection = this.#connection;
    if (!connection || this.#whenClosed) {
      return done(failures().streamError({ code: 'EBADF', syscall: 'write' }));
    }
    if (this.send(data, encoding)) return done();
    const failure = native.failure(connection);
    if (failure) return done(failures().streamError(failure));
    this.#whenWritten = later(done);
  }

  /**
   * Returns whether all has gone out. It may be called while a write waits, which then waits longer.
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   */
  send(data, encoding) {
    const connection = /** @type {Token<'Connection'>} */ (this.#connection);
    let size;
    if (typeof data === 'string') size = native.writeText(connection, data, idOf(encoding));
    else if (Array.isArray(data)) size = writeAll(connection, data);
    else size = native.write(connection, data);
    this.bytesWritten += Math.abs(size);
    return size >= 0;
  }

  /** Packages call this on a standard stream, whose output an exit cannot lose in any case. */
  setBlocking() {
    return 0;
  }

  get writeQueueSize() {
    return this.#connection && this.#whenWritten ? native.queuedBytes(this.#connection) : 0;
  }

  /** @param {Done} done */
  end(done) {
    if (!this.#connection || this.#whenClosed) return done();
    this.#whenEnded = later(done);
    native.end(this.#connection);
  }

  /**
   * @param {() => void} [done] runs in the close phase
   * @param {boolean} [abruptly] whether to reset the connection
   */
  close(done = () => {}, abruptly = false) {
    const wasOpen = this.#connection !== undefined && this.#whenClosed === undefined;
    this.#whenClosed = done;
    if (!this.#connection || !wasOpen) runIn(this.#context, () => native.inClosePhase(done));
    else native.close(this.#connection, abruptly);
  }

  ref() {
    this.#ref = true;
    if (this.#connection) native.setRef(this.#connection, true);
  }

  unref() {
    this.#ref = false;
    if (this.#connection) native.setRef(this.#connection, false);
  }

  hasRef() {
    return this.#ref;
  }

  /** @param {'local' | 'remote'} side */
  address(side) {
    const endpoint = this.#connection && sockets().address(this.#connection, side === 'remote');
    return endpoint && require('./ip').addressInfo(endpoint, this.#dualStack);
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    if (this.#connection) sockets().setNoDelay(this.#connection, enable);
  }

  /**
   * @param {boolean} enable
   * @param {number} idleSeconds
   */
  setKeepAlive(enable, idleSeconds) {
    if (this.#connection) sockets().setKeepAlive(this.#connection, enable, idleSeconds);
  }

  /** @param {number} value */
  setTypeOfService(value) {
    if (this.#connection) sockets().setTypeOfService(this.#connection, value);
  }
}

/** @param {string} encoding */
const idOf = (encoding) => encodingId(encoding === 'buffer' ? 'utf8' : encoding);

/**
 * @param {Token<'Connection'>} connection
 * @param {Piece[]} pieces
 */
function writeAll(connection, pieces) {
  const encodings = [];
  const texts = [];
  const buffers = [];
  for (const { chunk, encoding } of pieces) {
    encodings.push(typeof chunk === 'string' ? idOf(encoding) : -1);
    if (typeof chunk === 'string') texts.push(chunk);
    else buffers.push(chunk);
  }
  return native.writeAll(connection, encodings, texts, buffers);
}

module.exports = { Link };
