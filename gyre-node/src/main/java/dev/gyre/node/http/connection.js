'use strict';
// A server's side of one connection. Requests are handed to the program as they come, and their
// responses take turns on the socket in the same order.

const { channel } = require('../diagnostics/diagnostics_channel');
const { dispatch, hasHeader } = require('./dispatch');
const { resumeReading, stateOf } = require('./incoming');
const { MessageReader, endSoon } = require('./reader');
const { STATUS_CODES } = require('./status');

const native = binding('http');
const failures = () => require('./failures');

/**
 * @typedef {import('./reader').Message} Request
 * @typedef {InstanceType<typeof import('./response').ServerResponse>} Response
 * @typedef {InstanceType<typeof import('./server').Server>} Server
 */

const started = channel('http.server.request.start');
const finished = channel('http.server.response.finish');

/** @type {Record<string, number | undefined>} */
const REFUSALS = {
  ERR_HTTP_REQUEST_TIMEOUT: 408,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  HPE_HEADER_OVERFLOW: 431,
};

function ignore() {}

function refuseEncoding() {
  throw failures().socketEncoding();
}

/** @param {Response} response */
const emitClose = (response) => response._emitClose();

/**
 * @param {number} millis
 * @param {number} fallback
 */
const durationOr = (millis, fallback) =>
  Number.isFinite(millis) && millis >= 0 ? millis : fallback;

class Connection {
  /**
   * Those that have not finished. The first has the socket.
   * @type {{ req: Request, res: Response }[]}
   */
  #exchanges = [];
  /** How much the responses behind the first have written. */
  #heldBack = 0;
  #requests = 0;
  #awaitsNext = false;
  /**
   * When the request that is being read began. A new connection counts as reading one.
   * @type {number | undefined}
   */
  #since = native.elapsed();
  #server;
  #socket;
  #reader;

  /** @type {Record<string, AnyFunction>} */
  #listeners = {
    data: (chunk) => this.#reader.read(chunk),
    end: () => this.#peerEnded(),
    drain: () => this.#drained(),
    timeout: () => this.#timedOut(),
    error: (error) => this.onError(error),
    close: () => this.#closed(),
    resume: () => this.#socket._paused && this.#socket.pause(),
  };

  /**
   * @param {Server} server
   * @param {HttpSocket} socket
   */
  constructor(server, socket) {
    this.#server = server;
    this.#socket = socket;
    this.#reader = new MessageReader(socket, 'REQUESTS', server, this, server._IncomingMessage);
    socket.server = server;
    socket._paused = false;
    socket._feedsServer = true;
    Reflect.set(socket, 'setEncoding', refuseEncoding);
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const name of Object.keys(this.#listeners)) socket.on(name, this.#listeners[name]);
    server._clients.add(this);
  }

  /**
   * @param {Request} req
   * @param {boolean} keepAlive
   */
  onHead(req, keepAlive) {
    const server = this.#server;
    const socket = this.#socket;
    if (this.#awaitsNext) socket.setTimeout?.(server.timeout || 0);
    this.#awaitsNext = false;
    if (req.upgrade) req.upgrade = req.method === 'CONNECT' || !!server.shouldUpgradeCallback(req);
    if (req.upgrade) return this.#handOver(req);

    // A client that sends requests and reads no responses must not fill the memory.
    if (!socket._paused && this.#isCongested()) {
      socket._paused = true;
      socket.pause();
    }
    const res = this.#respondTo(req, keepAlive);
    if (started.hasSubscribers) started.publish({ request: req, response: res, socket, server });
    if (server._optimizeEmptyRequests) skipEmptyBody(req);
    if (this.#exchanges.push({ req, res }) === 1) res._takeTurn(socket);
    dispatch(server, req, res, ++this.#requests);
  }

  /**
   * @param {Request} req
   * @param {boolean} keepAlive
   */
  #respondTo(req, keepAlive) {
    const server = this.#server;
    const res = new server._ServerResponse(req, {
      highWaterMark: this.#socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    res.shouldKeepAlive = keepAlive;
    res._keepAliveTimeout = server.keepAliveTimeout;
    res._maxRequestsPerSocket = server.maxRequestsPerSocket;
    res._uniqueHeaders = server._uniqueHeaders;
    res._onPendingData = this.#onPendingData;
    return res.on('finish', this.#onFinish);
  }

  onMessageEnd() {
    this.#since = undefined;
  }

  /** The clock is read only for a request that did not arrive in one piece. */
  onInputUsed() {
    if (this.#reader.phase !== 'between') this.#since ??= native.elapsed();
  }

  #isCongested() {
    return this.#socket.writableNeedDrain || this.#heldBack >= this.#socket.writableHighWaterMark;
  }

  /** @param {number} change */
  #onPendingData = (change) => {
    this.#heldBack += change;
    this.#resumeIfClear();
  };

  #resumeIfClear() {
    if (!this.#socket._paused || this.#isCongested()) return;
    this.#socket._paused = false;
    resumeReading(this.#socket);
  }

  #drained() {
    this.#resumeIfClear();
    this.#exchanges[0]?.res._drained();
  }

  #onFinish = () => {
    const server = this.#server;
    const socket = this.#socket;
    const exchange = this.#exchanges.shift();
    if (!exchange) return;
    const { req, res } = exchange;
    if (finished.hasSubscribers) finished.publish({ request: req, response: res, socket, server });
    if (!req._consuming && !stateOf(req).resumeScheduled) req._dump();
    res._endTurn(socket);
    if (req.complete) this.#forget(req);
    else req.once('end', () => this.#forget(req));
    process.nextTick(emitClose, res);
    if (res._last) endSoon(socket);
    else if (this.#exchanges.length > 0) this.#exchanges[0].res._takeTurn(socket);
    else this.#awaitNext();
  };

  /**
   * An idle connection must not keep its last request, and all that the program hung on it.
   * @param {Request} req
   */
  #forget(req) {
    if (this.#reader.incoming === req) this.#reader.incoming = null;
  }

  #awaitNext() {
    const millis = durationOr(this.#server.keepAliveTimeout, 0);
    if (millis === 0) return;
    // The margin lets a client that heeds the advertised timeout be the one to close.
    this.#socket.setTimeout?.(millis + durationOr(this.#server.keepAliveTimeoutBuffer, 1000));
    this.#awaitsNext = true;
  }

  /** @param {Request} req */
  #handOver(req) {
    const server = this.#server;
    const socket = this.#socket;
    for (const name of Object.keys(this.#listeners)) socket.off(name, this.#listeners[name]);
    Reflect.deleteProperty(socket, 'setEncoding');
    socket._feedsServer = false;
    server._clients.delete(this);
    const head = this.#reader.handOver();
    const event = req.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!server.emit(event, req, socket, head)) socket.destroy();
  }

  #peerEnded() {
    const error = this.#reader.finish();
    const last = this.#exchanges.at(-1);
    if (error) this.onError(error);
    else if (last && this.#server.httpAllowHalfOpen) last.res._last = true;
    else this.#socket.end();
  }

  #timedOut() {
    const socket = this.#socket;
    const { incoming } = this.#reader;
    const told = [incoming?.complete ? null : incoming, this.#exchanges[0]?.res, this.#server];
    if (!told.map((each) => each?.emit('timeout', socket)).includes(true)) socket.destroy();
  }

  /** @param {NodeJS.ErrnoException} error */
  onError(error) {
    const socket = this.#socket;
    socket.off('error', this.#listeners.error).off('error', ignore).on('error', ignore);
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !this.#exchanges[0]?.res._headerSent) {
      const status = REFUSALS[String(error.code)] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #closed() {
    const exchanges = this.#exchanges.splice(0);
    this.#reader.stop();
    this.#server._clients.delete(this);
    for (const { req } of exchanges) req.destroy(failures().aborted());
    for (const { res } of exchanges.slice(1)) res.destroy(failures().aborted());
    exchanges[0]?.res._emitClose();
  }

  /**
   * Refuses a request that has taken too long to arrive.
   * @param {number} now
   */
  expire(now) {
    if (this.#since === undefined) return;
    const age = now - this.#since;
    const { headersTimeout, requestTimeout } = this.#server;
    const lateHead = this.#reader.phase !== 'body' && headersTimeout > 0 && age > headersTimeout;
    if (!lateHead && !(requestTimeout > 0 && age > requestTimeout)) return;
    this.#since = undefined;
    this.onError(failures().requestTimeout());
  }

  get isIdle() {
    const isReading = this.#since !== undefined || this.#reader.phase !== 'between';
    return !isReading && this.#exchanges.every(({ res }) => res.writableFinished);
  }

  destroy() {
    this.#socket.destroy();
  }
}

/** @param {Request} req */
function skipEmptyBody(req) {
  if (hasHeader(req, 'content-length') || hasHeader(req, 'transfer-encoding')) return;
  const done = { ended: true, endEmitted: true, destroyed: true, closed: true, closeEmitted: true };
  Object.assign(stateOf(req), done);
  req._dumped = true;
}

module.exports = { Connection };
