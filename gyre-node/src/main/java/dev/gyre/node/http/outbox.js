'use strict';
// The half of an outgoing message that gets bytes to its socket, and keeps them until it has one.

const { getDefaultHighWaterMark } = require('../stream/stream');
const { HeaderSet } = require('./header-set');

/**
 * @typedef {(error?: Error | null) => void} Done
 * @typedef {string | Uint8Array} Chunk
 * @typedef {BufferEncoding | null | undefined} Encoding
 */

class Outbox extends HeaderSet {
  /** @type {{ data: Chunk, encoding: Encoding, callback: Done | undefined }[]} */
  outputData = [];
  outputSize = 0;
  writable = true;
  destroyed = false;
  /** Whether end() has been called. */
  finished = false;
  /** @type {HttpSocket | null} */
  _socket = null;
  /** @type {Error | null | undefined} */
  _errored = null;
  /** @type {((change: number) => void) | undefined} */
  _onPendingData = undefined;
  _corks = 0;
  _needDrain = false;
  _closed = false;

  /** @param {{ highWaterMark?: number }} [options] */
  constructor(options) {
    super();
    this._highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark(false);
  }

  get socket() {
    return this._socket;
  }

  set socket(socket) {
    for (let i = 0; i < this._corks; i++) {
      socket?.cork();
      this._socket?.uncork();
    }
    this._socket = socket;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get closed() {
    return this._closed;
  }

  get errored() {
    return this._errored;
  }

  get writableCorked() {
    return this._corks;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && this.writableLength === 0;
  }

  get writableHighWaterMark() {
    return this._socket?.writableHighWaterMark ?? this._highWaterMark;
  }

  get writableLength() {
    return this.outputSize + (this._socket?.writableLength ?? 0);
  }

  get writableNeedDrain() {
    return this._needDrain && !this.destroyed && !this.finished;
  }

  get writableObjectMode() {
    return false;
  }

  cork() {
    this._corks++;
    this._socket?.cork();
  }

  uncork() {
    if (this._corks === 0) return;
    this._corks--;
    this._socket?.uncork();
  }

  /**
   * Returns false if the writer should wait for 'drain'.
   * @param {Chunk} data
   * @param {Encoding} encoding
   * @param {Done} [callback]
   */
  _writeRaw(data, encoding, callback) {
    const socket = this._socket;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length > 0) this._sendKept(socket);
      return socket.write(data, /** @type {BufferEncoding} */ (encoding), callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    this._onPendingData?.(data.length);
    return this.outputSize < this._highWaterMark;
  }

  /** @param {HttpSocket} socket */
  _sendKept(socket) {
    const size = this.outputSize;
    socket.cork();
    for (const { data, encoding, callback } of this.outputData.splice(0)) {
      socket.write(data, /** @type {BufferEncoding} */ (encoding), callback);
    }
    this.outputSize = 0;
    socket.uncork();
    this._onPendingData?.(-size);
  }

  /** Its turn on the socket has come. */
  _flush() {
    if (!this._socket?.writable) return;
    if (this.outputData.length > 0) this._sendKept(this._socket);
    if (this.finished) this._finish();
    else this._drained();
  }

  /** All of the message has been handed to the socket. */
  _finish() {
    this.emit('prefinish');
  }

  /** Emits 'drain' if a writer is waiting and there is room. */
  _drained() {
    if (!this._needDrain || this.finished || this.outputSize > 0) return;
    if (this._socket?.writableNeedDrain) return;
    this._needDrain = false;
    this.emit('drain');
  }

  _emitClose() {
    if (this._closed) return;
    this._closed = this.destroyed = true;
    this.emit('close');
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    if (this._socket) this._socket.destroy(error);
    else process.nextTick(() => this._emitClose());
    return this;
  }

  /**
   * @param {number} millis
   * @param {() => void} [callback]
   */
  setTimeout(millis, callback) {
    if (callback) this.on('timeout', callback);
    if (this._socket) this._socket.setTimeout?.(millis);
    else this.once('socket', (socket) => socket.setTimeout?.(millis));
    return this;
  }

  /** @returns {never} */
  pipe() {
    this.emit('error', require('./failures').cannotPipe());
    return /** @type {never} */ (undefined);
  }

  /** @param {Error} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }
}

module.exports = { Outbox };
