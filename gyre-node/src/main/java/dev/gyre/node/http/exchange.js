'use strict';
// A client request's time on a socket: from the agent's handing it over, to the end of the
// response, when the socket is freed for another request, closed, or left to another protocol.

const { channel } = require('../diagnostics/diagnostics_channel');
const { finished } = require('../stream/stream');
const { MessageReader, endSoon } = require('./reader');

const failures = () => require('./failures');

/**
 * @typedef {InstanceType<typeof import('./request').ClientRequest>} Request
 * @typedef {import('./reader').Message} Response
 */

const failed = channel('http.client.request.error');
const answered = channel('http.client.response.finish');

/**
 * @param {Request} request
 * @param {Error} error
 */
function emitError(request, error) {
  if (failed.hasSubscribers) failed.publish({ request, error });
  request.emit('error', error);
}

/** @param {Response} res */
function describeInterim(res) {
  const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor } = res;
  const version = { httpVersion, httpVersionMajor, httpVersionMinor };
  return {
    statusCode,
    statusMessage,
    ...version,
    headers: res.headers,
    rawHeaders: res.rawHeaders,
  };
}

class Exchange {
  /** @type {Map<string, [event: string, listener: AnyFunction]>} */
  #listening = new Map();
  /** @type {MessageReader | undefined} */
  #reader;
  #req;
  #socket;

  /**
   * @param {Request} req
   * @param {HttpSocket} socket
   */
  constructor(req, socket) {
    this.#req = req;
    this.#socket = socket;
    socket._httpMessage = req;
    this.#on('error', this.onError);
    process.nextTick(() => (req.destroyed ? this.#giveBack() : this.#begin()));
  }

  /**
   * Ends a request that never got to use a socket.
   * @param {Request} req
   * @param {Error | null} [error]
   */
  static abandon(req, error, reported = false) {
    req.destroyed = true;
    const cause = error ?? req.errored ?? (req.aborted ? undefined : failures().hangUp());
    if (cause && !reported) emitError(req, cause);
    req._emitClose();
  }

  /**
   * @param {string} event
   * @param {(this: Exchange, value: any) => void} method
   * @param {string} [key] what to remove it by
   */
  #on(event, method, key = event) {
    /** @param {unknown} value */
    const listener = (value) => method.call(this, value);
    this.#listening.set(key, [event, listener]);
    this.#socket.on(event, listener);
  }

  /** @param {string[]} keys */
  #off(...keys) {
    for (const key of keys) {
      const entry = this.#listening.get(key);
      if (entry) this.#socket.off(...entry);
      this.#listening.delete(key);
    }
  }

  #detach() {
    this.#reader?.stop();
    this.#off(...this.#listening.keys());
  }

  #giveBack() {
    const [req, socket] = [this.#req, this.#socket];
    if (req.agent && !socket.destroyed) {
      socket.emit('free');
      this.#detach();
      return Exchange.abandon(req);
    }
    finished(socket.destroy(req.errored ?? undefined), (error) => {
      const cause = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? undefined : error;
      Exchange.abandon(req, cause, socket._hadError);
    });
  }

  #begin() {
    const [req, socket] = [this.#req, this.#socket];
    const expects = req.method === 'HEAD' ? 'BODILESS_RESPONSES' : 'RESPONSES';
    const reader = (this.#reader = new MessageReader(socket, expects, req, this));
    req.socket = socket;
    this.#on('data', (chunk) => reader.read(chunk));
    this.#on('end', this.#peerEnded);
    this.#on('close', this.#closed);
    this.#on('drain', () => req._drained());
    if (req.timeout !== undefined || req.agent?.options?.timeout) this.reportTimeout();
    req.emit('socket', socket);
    req._flush();
  }

  /** Passes the socket's next timeout on to the request. */
  reportTimeout() {
    if (this.#listening.has('timeout') || this.#socket._httpMessage !== this.#req) return;
    this.#on('timeout', () => {
      this.#off('timeout');
      this.#req.emit('timeout');
    });
    this.#req.timeoutCb = this.#listening.get('timeout')?.[1];
  }

  /**
   * @param {Response} res
   * @param {boolean} keepAlive
   */
  onHead(res, keepAlive) {
    const req = this.#req;
    const status = Number(res.statusCode);
    if (req.res) {
      // A second response to one request: nothing more from this peer can be trusted.
      this.#reader?.stop();
      this.#socket.destroy();
    } else if (res.upgrade || req.method === 'CONNECT') {
      this.#handOver(res);
    } else if (status >= 100 && status < 200 && status !== 101) {
      if (status === 100) req.emit('continue');
      req.emit('information', describeInterim(res));
    } else {
      req.shouldKeepAlive &&= keepAlive;
      this.#deliver(res);
    }
  }

  /** @param {Response} res */
  #deliver(res) {
    const req = this.#req;
    req.res = Object.assign(res, { req });
    if (answered.hasSubscribers) answered.publish({ request: req, response: res });
    res.on('end', () => this.#responseRead());
    req.on('finish', () => req._ended && req.shouldKeepAlive && !req.destroyed && this.#free());
    this.#on('timeout', () => res.emit('timeout'), 'response timeout');
    if (req.aborted || !req.emit('response', res)) res._dump();
  }

  onInputUsed() {
    if (this.#req.res?.complete) this.#stopReading();
  }

  #stopReading() {
    this.#reader?.stop();
    this.#off('data', 'end');
  }

  #responseRead() {
    const req = this.#req;
    req._ended = true;
    this.#off('response timeout');
    if (!req.shouldKeepAlive) {
      this.#off('timeout');
      if (this.#socket.writable) endSoon(this.#socket);
    } else if (req.writableFinished && !req.res?.aborted && !this.#socket.destroyed) {
      this.#free();
    }
  }

  #free() {
    const [req, socket] = [this.#req, this.#socket];
    if (this.#listening.has('timeout')) socket.setTimeout?.(0);
    this.#detach();
    req.destroyed = true;
    if (req.res) req.res.socket = null;
    process.nextTick(() => {
      req._emitClose();
      socket.emit('free');
    });
  }

  /** @param {Response} res */
  #handOver(res) {
    const [req, socket] = [this.#req, this.#socket];
    const event = req.method === 'CONNECT' ? 'connect' : 'upgrade';
    req.res = res;
    res.upgrade = req.upgradeOrConnect = true;
    const head = this.#reader?.handOver();
    if (req.listenerCount(event) === 0) return void socket.destroy();
    socket.emit('agentRemove');
    this.#detach();
    socket._httpMessage = null;
    req.emit(event, res, socket, head);
    req._emitClose();
  }

  /** @param {Error} error the socket's or the parser's */
  onError(error) {
    this.#socket._hadError = true;
    this.#stopReading();
    this.#socket.destroy();
    emitError(this.#req, error);
  }

  #hangUpUnlessAnswered() {
    if (this.#req.res || this.#socket._hadError) return;
    this.#socket._hadError = true;
    emitError(this.#req, failures().hangUp());
  }

  #peerEnded() {
    this.#hangUpUnlessAnswered();
    this.#reader?.finish();
    this.#stopReading();
    this.#socket.destroy();
  }

  #closed() {
    const req = this.#req;
    req.destroyed = true;
    this.#stopReading();
    this.#hangUpUnlessAnswered();
    if (req.res && !req.res.complete) req.res.destroy(failures().aborted());
    req.outputData.length = 0;
    req._emitClose();
  }
}

module.exports = { Exchange };
