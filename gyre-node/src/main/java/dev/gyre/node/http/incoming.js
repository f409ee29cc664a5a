'use strict';

const { Readable, finished } = require('../stream/stream');
const { callable, root } = require('../net/callable');

/** @typedef {Record<string, string | string[] | undefined>} Headers */

/**
 * @param {object} message
 * @returns {{ readingMore: boolean, resumeScheduled: boolean }}
 */
const stateOf = (message) => Reflect.get(message, '_readableState');

/** Of several headers with one of these names, the first counts. */
const SINGLE = new Set(
  (
    'age authorization content-length content-type etag expires from host if-modified-since ' +
    'if-unmodified-since last-modified location max-forwards proxy-authorization referer ' +
    'retry-after server user-agent'
  ).split(' '),
);

/**
 * @param {string[]} raw
 * @returns {Record<string, string[]>}
 */
function distinct(raw) {
  const lists = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (lists[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return lists;
}

/**
 * @param {IncomingMessage} message
 * @param {string[]} raw
 */
function merged(message, raw) {
  /** @type {Headers} */
  const headers = {};
  for (let i = 0; i < raw.length; i += 2) message._addHeaderLine(raw[i], raw[i + 1], headers);
  return headers;
}

/**
 * An error that nobody listens for must not end the program: the peer can cause it.
 * @param {IncomingMessage} message
 * @param {Error | null} error
 * @param {(error: Error | null) => void} done
 */
const finishDestroy = (message, error, done) =>
  done(message.listenerCount('error') > 0 ? error : null);

class IncomingMessage extends root(Readable) {
  /** @type {number | null} */
  httpVersionMajor = null;
  /** @type {number | null} */
  httpVersionMinor = null;
  /** @type {string | null} */
  httpVersion = null;
  /** @type {string | null} */
  method = null;
  url = '';
  /** @type {number | null} */
  statusCode = null;
  /** @type {string | null} */
  statusMessage = null;
  /** @type {string[]} */
  rawHeaders = [];
  /** @type {string[]} */
  rawTrailers = [];
  /** @type {boolean | null} */
  upgrade = null;
  joinDuplicateHeaders = false;
  complete = false;
  aborted = false;
  _consuming = false;
  _dumped = false;
  /** @type {Headers | undefined} */
  _mergedHeaders = undefined;
  /**
   * What else has been worked out on demand, or assigned.
   * @type {{
   *   headersDistinct?: Record<string, string[]>, trailers?: Headers,
   *   trailersDistinct?: Record<string, string[]>, signal?: AbortSignal
   * } | undefined}
   */
  _derived = undefined;

  /** @param {HttpSocket | null} socket */
  constructor(socket) {
    super(socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
    // Keeps the stream from reading ahead by itself, which would look like a consumer.
    stateOf(this).readingMore = true;
    this.socket = socket;
    this.client = socket;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get headers() {
    return (this._mergedHeaders ??= merged(this, this.rawHeaders));
  }

  set headers(headers) {
    this._mergedHeaders = headers;
  }

  get headersDistinct() {
    return ((this._derived ??= {}).headersDistinct ??= distinct(this.rawHeaders));
  }

  set headersDistinct(headers) {
    (this._derived ??= {}).headersDistinct = headers;
  }

  get trailers() {
    return ((this._derived ??= {}).trailers ??= merged(this, this.rawTrailers));
  }

  set trailers(trailers) {
    (this._derived ??= {}).trailers = trailers;
  }

  get trailersDistinct() {
    return ((this._derived ??= {}).trailersDistinct ??= distinct(this.rawTrailers));
  }

  set trailersDistinct(trailers) {
    (this._derived ??= {}).trailersDistinct = trailers;
  }

  get signal() {
    const derived = (this._derived ??= {});
    if (derived.signal) return derived.signal;
    const controller = new AbortController();
    if (this.destroyed) controller.abort();
    else this.once('close', () => controller.abort());
    return (derived.signal = controller.signal);
  }

  /**
   * @param {string} name
   * @param {string} value
   * @param {Headers} headers
   */
  _addHeaderLine(name, value, headers) {
    const key = name.toLowerCase();
    const old = headers[key];
    if (key === 'set-cookie') {
      if (Array.isArray(old)) old.push(value);
      else headers[key] = [value];
    } else if (typeof old !== 'string') {
      headers[key] = value;
    } else if (this.joinDuplicateHeaders || !SINGLE.has(key)) {
      headers[key] = `${old}${key === 'cookie' ? '; ' : ', '}${value}`;
    }
  }

  /** @param {string[]} rawTrailers */
  _complete(rawTrailers) {
    this.complete = true;
    if (rawTrailers.length > 0) {
      this.rawTrailers = rawTrailers;
      this.trailers = merged(this, rawTrailers);
      this.trailersDistinct = distinct(rawTrailers);
    }
    if (!this.readableEnded) this.push(null);
  }

  /**
   * @param {number} millis
   * @param {() => void} [callback]
   */
  setTimeout(millis, callback) {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout?.(millis);
    return this;
  }

  _read() {
    if (!this._consuming) stateOf(this).readingMore = false;
    this._consuming = true;
    if (this.socket) resumeReading(this.socket);
  }

  /** Throws away the body, so that the next message can be read. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  }

  /**
   * @param {Error | null} error
   * @param {(error: Error | null) => void} done
   */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted || !this.socket || this.socket.destroyed) {
      return process.nextTick(finishDestroy, this, error, done);
    }
    this.socket.destroy(error ?? undefined);
    const stop = finished(this.socket, (cause) => {
      stop();
      const known = cause?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? undefined : cause;
      process.nextTick(finishDestroy, this, known ?? error, done);
    });
  }
}

/** @param {HttpSocket} socket */
function resumeReading(socket) {
  if (socket.readableFlowing !== true && socket.readable && !socket._paused) socket.resume();
}

module.exports = { IncomingMessage: callable(IncomingMessage), resumeReading, stateOf };
