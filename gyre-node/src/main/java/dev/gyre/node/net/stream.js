'use strict';
// The stream half of a Socket: it moves bytes between a Duplex and a Link.

const { Buffer } = require('../buffer/buffer');
const { isBytes } = require('../buffer/bytes');
const { Duplex } = require('../stream/stream');
const { root } = require('./callable');
const { IdleTimer } = require('./idle-timer');

const failures = () => require('./failures');

/**
 * @typedef {InstanceType<typeof import('./link').Link>} Link
 * @typedef {import('./link').Done} Done
 * @typedef {import('./link').Piece} Piece
 * @typedef {object} OnRead
 * @property {Uint8Array | (() => Uint8Array)} buffer
 * @property {(count: number, buffer: Uint8Array) => unknown} callback
 */

/** @param {OnRead | undefined} onread */
function isOnRead(onread) {
  const hasBuffer = isBytes(onread?.buffer) || typeof onread?.buffer === 'function';
  return hasBuffer && typeof onread?.callback === 'function';
}

/** @this {SocketStream} */
function noteEnd() {
  this._shutByPeer = !this.allowHalfOpen;
}

class SocketStream extends root(Duplex) {
  connecting = false;
  /**
   * Null unless the socket is open or connecting.
   * @type {Link | null}
   */
  _handle = null;
  /**
   * The last handle, which keeps its counts after it has closed.
   * @type {Link | null}
   */
  _link = null;
  /** @type {Piece[]} */
  _awaitingConnection = [];
  /** @type {Uint8Array | undefined} */
  _readInto = undefined;
  _idleTimer = new IdleTimer(() => this._onTimeout());
  _unsentAtLastCheck = 0;
  _shutByPeer = false;
  _resets = false;
  _feedsServer = false;

  /** @param {import('node:stream').DuplexOptions & { onread?: OnRead }} options */
  constructor(options) {
    const allowHalfOpen = Boolean(options.allowHalfOpen);
    // 'close' waits for the close phase, and strings are encoded on their way out.
    const fixed = { emitClose: false, autoDestroy: true, decodeStrings: false };
    // A signal can destroy the socket at once, so Socket adds it when that is safe.
    super({ ...options, ...fixed, allowHalfOpen, signal: undefined });
    this._onread = isOnRead(options.onread) ? options.onread : undefined;
    this.on('end', noteEnd);
  }

  /** @param {Link} link */
  _attach(link) {
    link.owner = this;
    this._handle = this._link = link;
    this._shutByPeer = false;
    this._nextBuffer();
  }

  _nextBuffer() {
    const source = this._onread?.buffer;
    const buffer = typeof source === 'function' ? source() : source;
    if (isBytes(buffer)) this._readInto = buffer;
  }

  _startReading() {
    if (this._readInto?.length === 0) {
      this.destroy(failures().streamError({ code: 'ENOBUFS', syscall: 'read' }));
    } else if (this._handle?.isClosed) {
      this.destroy(failures().streamError({ code: 'ENOTCONN', syscall: 'read' }));
    } else if (!this.connecting) {
      this._handle?.readStart(this._readInto?.length);
    }
  }

  _read() {
    if (this._handle && !this.connecting) this._startReading();
    else this.once('connect', this._startReading);
  }

  /** @param {Buffer} bytes */
  _received(bytes) {
    this._idleTimer.touch();
    // As in Node, an HTTP server takes the bytes at once, and no tick follows to read ahead.
    const outlet = /** @type {AnyStream} */ (this)._readableState;
    if (this._feedsServer && outlet.handsOver()) return void this.emit('data', bytes);
    const wantsMore = this._readInto ? this._callOnRead(bytes, this._readInto) : this.push(bytes);
    if (!wantsMore) this._handle?.readStop();
  }

  /**
   * @param {Buffer} bytes
   * @param {Uint8Array} buffer
   */
  _callOnRead(bytes, buffer) {
    buffer.set(bytes);
    const wantsMore = this._onread?.callback.call(this, bytes.length, buffer) !== false;
    this._nextBuffer();
    if (this._handle?.reading) this._startReading();
    return wantsMore;
  }

  _peerEnded() {
    this._idleTimer.touch();
    this.push(null);
    this.read(0);
  }

  // With `onread` nothing is pushed, so the stream's own back-pressure never comes into play.

  pause() {
    if (this._readInto) this._handle?.readStop();
    return super.pause();
  }

  resume() {
    if (this._readInto) this._startReading();
    return super.resume();
  }

  /** @param {number} [size] */
  read(size) {
    if (this._readInto) this._startReading();
    return super.read(size);
  }

  /**
   * @param {unknown} chunk
   * @param {BufferEncoding | Done} [encoding]
   * @param {Done} [callback]
   */
  write(chunk, encoding, callback) {
    if (!this._shutByPeer || !this.writableEnded) {
      return super.write(chunk, /** @type {BufferEncoding} */ (encoding), callback);
    }
    const error = failures().writeAfterFin();
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') process.nextTick(done, error);
    this.destroy(error);
    return false;
  }

  /**
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   * @param {Done} done
   */
  _write(data, encoding, done) {
    if (this.connecting) return this._writeOnceConnected(data, encoding, done);
    if (!this._handle) return done(failures().socketClosed());
    if (encoding === 'buffer' && typeof data === 'string') {
      const { coded } = require('../errors/errors');
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'Second argument must be a buffer');
    }
    this._idleTimer.touch();
    this._handle.write(data, encoding, done);
    this._unsentAtLastCheck = this._handle?.writeQueueSize ?? 0;
  }

  /**
   * @param {Piece[]} pieces
   * @param {Done} done
   */
  _writev(pieces, done) {
    SocketStream.prototype._write.call(this, pieces, '', done);
  }

  /**
   * @param {Piece[] | Piece['chunk']} data
   * @param {string} encoding
   * @param {Done} done
   */
  _writeOnceConnected(data, encoding, done) {
    const pieces = Array.isArray(data) ? data : [{ chunk: data, encoding }];
    const giveUp = () => {
      this.off('connect', send);
      done(failures().closedBeforeConnection());
    };
    const send = () => {
      this.off('close', giveUp);
      this._awaitingConnection = [];
      this._writev(pieces, done);
    };
    this._awaitingConnection = pieces;
    this.once('connect', send).once('close', giveUp);
  }

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) this.once('connect', () => this._final(done));
    else if (this._handle) this._handle.end(done);
    else done();
  }

  /**
   * @param {Error | null} error
   * @param {Done} done
   */
  _destroy(error, done) {
    const link = this._handle;
    this.connecting = false;
    this._handle = null;
    this._idleTimer.close();
    link?.close(() => this.emit('close', Boolean(error)), this._resets);
    this._resets = false;
    done(error);
    if (!link) process.nextTick(() => this.emit('close'));
  }

  /** Notes activity. It has Node's name, since packages call it. */
  _unrefTimer() {
    this._idleTimer.touch();
  }

  _onTimeout() {
    // A long write that is getting somewhere is not idleness.
    const unsent = this._handle?.writeQueueSize ?? 0;
    const progressed = unsent > 0 && unsent !== this._unsentAtLastCheck;
    this._unsentAtLastCheck = unsent;
    if (progressed) this._idleTimer.touch();
    else this.emit('timeout');
  }

  get bytesRead() {
    return this._link?.bytesRead ?? 0;
  }

  get bytesWritten() {
    /** @type {Piece[] | undefined} */
    const buffered = Reflect.get(SocketStream.prototype, 'writableBuffer', this);
    if (!buffered) return undefined;
    let count = this._link?.bytesWritten ?? 0;
    for (const { chunk, encoding } of [...this._awaitingConnection, ...buffered]) {
      count += Buffer.byteLength(chunk, /** @type {BufferEncoding} */ (encoding));
    }
    return count;
  }

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  }
}

module.exports = { SocketStream };
