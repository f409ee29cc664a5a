'use strict';
// What requests and responses share when they are written: the head goes out with the first piece
// of the body, and each piece is framed. Where it can, all of that is one string and one write.

const { isBytes } = require('../buffer/bytes');
const { Buffer } = require('../buffer/buffer');
const { callable } = require('../net/callable');
const { Socket } = require('../net/socket');
const { renderHead } = require('./head');
const { Outbox } = require('./outbox');

const failures = () => require('./failures');

/**
 * @typedef {import('./outbox').Done} Done
 * @typedef {import('./outbox').Chunk} Chunk
 * @typedef {import('./outbox').Encoding} Encoding
 */

/** @param {unknown} chunk */
function validateChunk(chunk) {
  if (typeof chunk === 'string' || isBytes(chunk)) return;
  if (chunk === null) throw failures().nullChunk();
  throw require('../errors/errors').invalidArgType(
    'chunk',
    ['string', 'Buffer', 'Uint8Array'],
    chunk,
  );
}

/**
 * @param {Chunk} chunk
 * @param {Encoding} encoding
 */
function sizeOf(chunk, encoding) {
  if (typeof chunk !== 'string') return chunk.byteLength;
  // For these, byteLength only estimates, and a wrong size would break the framing.
  const estimated = encoding === 'hex' || encoding === 'base64' || encoding === 'base64url';
  return estimated
    ? Buffer.from(chunk, encoding).length
    : Buffer.byteLength(chunk, encoding ?? undefined);
}

/**
 * Whether a program's own code sees each write, as that of a mock or a serverless adapter does. It
 * gets the data apart from its framing, and a last write that ends the message, as on Node.
 * @param {HttpSocket | null} socket
 */
const isWatched = (socket) =>
  socket !== null && (!(socket instanceof Socket) || Object.hasOwn(socket, 'write'));

/** @param {HttpSocket} socket */
const uncork = (socket) => socket.uncork();

class OutgoingMessage extends Outbox {
  chunkedEncoding = false;
  useChunkedEncodingByDefault = true;
  shouldKeepAlive = true;
  strictContentLength = false;
  maxRequestsOnConnectionReached = false;
  /** @type {{ options?: { timeout?: number } } | undefined} */
  agent = undefined;
  /** @type {number | null} */
  _contentLength = null;
  _bodySize = 0;
  _hasBody = true;
  _headerSent = false;
  _headIsBytes = false;
  /** Whether the connection ends with this message. */
  _last = false;
  _keepAliveTimeout = 0;
  _maxRequestsPerSocket = 0;

  /** @param {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean }} [options] */
  constructor(options) {
    super(options);
    this._rejectsStrayBody = options?.rejectNonStandardBodyWrites === true;
  }

  /** Fixes the head, if the program has not. */
  _implicitHeader() {
    throw failures().noImplicitHeader();
  }

  _mayBeChunked() {
    return true;
  }

  /**
   * @param {string} startLine
   * @param {import('./head').Given | null} [headers] to send instead of those that were set
   */
  _storeHeader(startLine, headers) {
    const head = renderHead(this, startLine, headers);
    this._header = head.text;
    // The peer is to answer before the body is sent.
    if (head.hasExpect) this._send('');
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  }

  /**
   * Sends data between two pieces of framing, after the head if that has not gone yet.
   * @param {Chunk} data
   * @param {Encoding} [encoding]
   * @param {Done} [callback]
   */
  _send(data, encoding, callback, framing = '', after = '') {
    const before = this._headerSent || !this._header ? framing : this._header + framing;
    this._headerSent = Boolean(this._header);
    if (before === '' && after === '') return this._writeRaw(data, encoding, callback);
    // As in Node, a head takes the encoding of text that comes straight after it. The size of a
    // chunk is Latin-1.
    const isUtf8 = !encoding || encoding === 'utf8';
    const joins = isUtf8
      ? this._asciiOnly || (framing + after === '' && !this._headIsBytes)
      : encoding === 'latin1';
    if (typeof data === 'string' && joins) {
      return this._writeRaw(before + data + after, encoding, callback);
    }
    if (data.length === 0) return this._writeRaw(before + after, 'latin1', callback);
    const socket = this._socket;
    socket?.cork();
    if (before !== '') this._writeRaw(before, 'latin1');
    let room = this._writeRaw(data, encoding, after === '' ? callback : undefined);
    if (after !== '') room = this._writeRaw(after, 'latin1', callback);
    socket?.uncork();
    return room;
  }

  /**
   * @param {Chunk} chunk
   * @param {Encoding} encoding
   * @param {Done | undefined} callback
   * @param {boolean} last
   */
  _sendBody(chunk, encoding, callback, last) {
    if (!this._hasBody) return this._send('', 'latin1', callback);
    if (chunk.length > 0 && isWatched(this._socket)) {
      return this._sendInPieces(chunk, encoding, callback, last);
    }
    if (!this.chunkedEncoding) {
      return this._send(chunk, last && chunk === '' ? 'latin1' : encoding, callback);
    }
    const size = sizeOf(chunk, encoding);
    const ending = last ? `0\r\n${this._trailer}\r\n` : '';
    // An empty chunk would end the body.
    if (size === 0) return this._send(chunk, last ? 'latin1' : encoding, callback, '', ending);
    return this._send(chunk, encoding, callback, `${size.toString(16)}\r\n`, `\r\n${ending}`);
  }

  /**
   * @param {Chunk} chunk
   * @param {Encoding} encoding
   * @param {Done | undefined} callback
   * @param {boolean} last
   * @returns {boolean}
   */
  _sendInPieces(chunk, encoding, callback, last) {
    const size = this.chunkedEncoding ? sizeOf(chunk, encoding) : 0;
    /** @type {[Chunk, Encoding][]} */
    const pieces = [[chunk, encoding]];
    if (size > 0) {
      pieces.unshift([size.toString(16), 'latin1'], ['\r\n', 'latin1']);
      pieces.push(['\r\n', 'latin1']);
    }
    if (last) pieces.push([this.chunkedEncoding ? `0\r\n${this._trailer}\r\n` : '', 'latin1']);
    const socket = this._socket;
    socket?.cork();
    const rooms = pieces.map(([data, coding], i) =>
      this._send(data, coding, i === pieces.length - 1 ? callback : undefined),
    );
    socket?.uncork();
    return !rooms.includes(false);
  }

  /**
   * Fixes the head, and checks that it allows this piece of the body.
   * @param {Chunk} chunk
   * @param {Encoding} encoding
   * @param {boolean} last
   */
  _prepareFor(chunk, encoding, last) {
    if (typeof chunk === 'string' && encoding && !Buffer.isEncoding(encoding)) {
      throw require('../buffer/bytes').unknownEncoding(encoding);
    }
    if (!this._header) {
      if (last) this._contentLength = sizeOf(chunk, encoding);
      this._implicitHeader();
    }
    if (!this._hasBody && this._rejectsStrayBody && !(last && chunk === '')) {
      throw failures().bodyNotAllowed();
    }
    if (this.strictContentLength) this._count(sizeOf(chunk, encoding), last);
  }

  /**
   * @param {number} size
   * @param {boolean} last
   */
  _count(size, last) {
    const [total, declared] = [this._bodySize + size, this._contentLength];
    const applies = this._hasBody && !this.chunkedEncoding && !this._removedContLen;
    if (applies && declared !== null && (last ? total !== declared : total > declared)) {
      throw failures().lengthMismatch(total, declared);
    }
    this._bodySize = total;
  }

  /** @param {Done | undefined} callback */
  _refuseWrite(callback) {
    const error = this.finished ? failures().writeAfterEnd() : failures().destroyed();
    process.nextTick(() => {
      callback?.(error);
      if (!this.destroyed) this.emit('error', error);
    });
  }

  /**
   * @param {Chunk} chunk
   * @param {Encoding | Done} [given]
   * @param {Done} [done]
   */
  write(chunk, given, done) {
    const encoding = typeof given === 'function' ? undefined : given;
    const callback =
      typeof given === 'function' ? given : typeof done === 'function' ? done : undefined;
    validateChunk(chunk);
    if (this.finished || this.destroyed) {
      this._refuseWrite(callback);
      return false;
    }
    this._prepareFor(chunk, encoding, false);
    if (!this._hasBody) {
      if (callback) process.nextTick(callback);
      return true;
    }
    if (this._socket && !this._socket.writableCorked) {
      // What is written in one callback leaves in one system call.
      this._socket.cork();
      process.nextTick(uncork, this._socket);
    }
    const room = this._sendBody(chunk, encoding, callback, false);
    if (!room) this._needDrain = true;
    return room;
  }

  /**
   * @param {Chunk | Done | null} [first]
   * @param {Encoding | Done} [second]
   * @param {Done} [third]
   */
  end(first, second, third) {
    const chunk = (typeof first !== 'function' && first) || '';
    const encoding = typeof second === 'function' || chunk === '' ? undefined : second;
    const given =
      typeof first === 'function' ? first : typeof second === 'function' ? second : third;
    const callback = typeof given === 'function' ? given : undefined;
    if (this.finished) return this._endAgain(chunk, callback);
    validateChunk(chunk);
    this._prepareFor(chunk, encoding, true);
    if (callback) this.once('finish', callback);

    const finish = () => void (this._socket?._hadError || this.emit('finish'));
    const hasMore = chunk !== '' || !this._headerSent || (this.chunkedEncoding && this._hasBody);
    if (hasMore || this.writableLength > 0) this._sendBody(chunk, encoding, finish, true);
    else process.nextTick(finish);
    this._corks = 0;
    for (let corks = this._socket?.writableCorked ?? 0; corks > 0; corks--) this._socket?.uncork();
    this.finished = true;
    if (this.outputData.length === 0 && this._socket?._httpMessage === this) this._finish();
    return this;
  }

  /**
   * @param {Chunk} chunk
   * @param {Done | undefined} callback
   */
  _endAgain(chunk, callback) {
    if (chunk !== '') this._refuseWrite(callback);
    else if (this.writableFinished) callback?.(failures().alreadyFinished());
    else if (callback) this.once('finish', callback);
    return this;
  }
}

module.exports = { OutgoingMessage: callable(OutgoingMessage) };
