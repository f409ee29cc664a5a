'use strict';

const { channel } = require('../diagnostics/diagnostics_channel');
const { addAbortSignal } = require('../stream/stream');
const { callable } = require('../net/callable');
const { toTimeout } = require('../net/options');
const { connectOnce, defaults } = require('./agent');
const { Exchange } = require('./exchange');
const { toUniqueHeaders } = require('./header-set');
const { OutgoingMessage } = require('./outgoing');
const { basicAuthorization, readArguments, settle } = require('./request-options');
const { charsetOf, validatePath } = require('./syntax');

/** @typedef {import('./request-options').Options} Options */

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

const created = channel('http.client.request.created');
const started = channel('http.client.request.start');

class ClientRequest extends OutgoingMessage {
  /** @type {import('./reader').Message | null} */
  res = null;
  /** @type {number | null} */
  maxHeadersCount = null;
  aborted = false;
  reusedSocket = false;
  /** By this, pipeline() tells a response from a server's request, whose socket it leaves open. */
  upgradeOrConnect = false;
  /** Whether the response has been read to its end. */
  _ended = false;
  /** @type {Exchange | undefined} */
  _exchange = undefined;

  /** @param {unknown[]} args */
  constructor(...args) {
    super();
    const [{ signal, ...options }, callback] = readArguments(args);
    const { agent, authority, host, method, path, port, protocol, timeout } = settle(
      options,
      defaults.globalAgent,
    );
    this.agent = agent;
    this.method = method;
    this.host = host;
    this.protocol = protocol;
    this.timeout = timeout;
    /** @type {AnyFunction | undefined} what passes its socket's timeout on */
    this.timeoutCb = undefined;
    this._path = path;
    /** @type {string | undefined} */
    this.socketPath = options.socketPath;
    /** @type {number | undefined} */
    this.maxHeaderSize = options.maxHeaderSize;
    /** @type {boolean | undefined} */
    this.insecureHTTPParser = options.insecureHTTPParser;
    /** @type {boolean | undefined} */
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(method);
    // An agent with a limit hands the socket to the next request in its queue.
    this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
    this._last = !this.shouldKeepAlive;
    this._uniqueHeaders = toUniqueHeaders(options.uniqueHeaders);
    if (signal) addAbortSignal(signal, /** @type {never} */ (this));
    if (callback) this.once('response', callback);
    const target = Object.assign(Object.create(null), options, { host, port });
    this._setFirstHeaders(target, authority);
    if (agent) agent.addRequest(this, target);
    else this._connectAlone(target);
    if (created.hasSubscribers) created.publish({ request: this });
  }

  /**
   * @param {Options} options
   * @param {string} authority
   */
  _setFirstHeaders(options, authority) {
    const { headers, auth, setDefaultHeaders, setHost } = options;
    const proxy = this.agent?._proxy?.serves(options) ? this.agent._proxy : undefined;
    const bare = setDefaultHeaders === false;
    this._removedConnection = this._removedContLen = this._removedTE = bare;
    if (Array.isArray(headers)) {
      proxy?.redirect(this, authority);
      const added = [...(this._fields?.values() ?? [])];
      const list = [...headers, ...(Array.isArray(headers[0]) ? added : added.flat())];
      return this._storeHeader(this._requestLine(), list);
    }
    for (const name of Object.keys(headers ?? {})) this.setHeader(name, headers[name]);
    if ((setHost === undefined ? !bare : setHost) && !this.getHeader('host')) {
      this.setHeader('Host', authority);
    }
    if (auth && !this.getHeader('authorization')) {
      this.setHeader('Authorization', basicAuthorization(auth));
    }
    proxy?.redirect(this, authority);
    if (this.getHeader('expect')) this._implicitHeader();
  }

  /** @param {Options} target */
  _connectAlone(target) {
    /** @type {import('./agent').Connected} */
    const done = (error, socket) => this.onSocket(socket, error);
    const options = { ...target, path: target.socketPath };
    try {
      connectOnce((callback) => target.createConnection(options, callback), done);
    } catch (error) {
      done(/** @type {Error} */ (error));
    }
  }

  get path() {
    return this._path;
  }

  set path(path) {
    validatePath(String(path));
    this._path = String(path);
  }

  get parser() {
    return this._socket?._httpMessage === this ? this._socket.parser : null;
  }

  _requestLine() {
    if (charsetOf(this.path) !== 'ascii') this._asciiOnly = false;
    return `${this.method} ${this.path} HTTP/1.1\r\n`;
  }

  _implicitHeader() {
    if (this._header) throw require('./failures').headersSent('render');
    this._storeHeader(this._requestLine());
  }

  _finish() {
    super._finish();
    if (started.hasSubscribers) started.publish({ request: this });
  }

  /**
   * How an agent gives the request its socket, or the reason why there is none.
   * @param {HttpSocket | null} [socket]
   * @param {Error | null} [error]
   */
  onSocket(socket, error) {
    if (socket && !error) this._exchange = new Exchange(this, socket);
    else process.nextTick(Exchange.abandon, this, error);
  }

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    process.nextTick(() => this.emit('abort'));
    this.destroy();
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._errored = error;
    this.res?._dump();
    this._socket?.destroy(error);
    return this;
  }

  /** @param {(socket: HttpSocket) => void} action */
  _withSocket(action) {
    if (this._socket) action(this._socket);
    else this.once('socket', action);
  }

  /**
   * @param {number} given
   * @param {() => void} [callback]
   */
  setTimeout(given, callback) {
    if (this._ended) return this;
    const millis = toTimeout(given, 'msecs');
    if (callback) this.once('timeout', callback);
    this._withSocket((socket) => {
      this._exchange?.reportTimeout();
      if (socket.connecting) socket.once('connect', () => socket.setTimeout?.(millis));
      else socket.setTimeout?.(millis);
    });
    return this;
  }

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  /** @param {boolean} [enable] */
  setNoDelay(enable) {
    this._withSocket((socket) => socket.setNoDelay?.(enable));
  }

  /**
   * @param {boolean} [enable]
   * @param {number} [millis]
   */
  setSocketKeepAlive(enable, millis) {
    this._withSocket((socket) => socket.setKeepAlive?.(enable, millis));
  }
}

module.exports = { ClientRequest: callable(ClientRequest) };
