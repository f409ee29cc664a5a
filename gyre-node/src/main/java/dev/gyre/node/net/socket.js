'use strict';

const { channel } = require('../diagnostics/diagnostics_channel');
const { addAbortSignal } = require('../stream/stream');
const { validateFunction, validateInteger } = require('../errors/validate');
const { callable } = require('./callable');
const { Link } = require('./link');
const { blockListOf, keepAliveDelay, normalize, toTimeout } = require('./options');
const { SocketStream } = require('./stream');

const errors = () => require('../errors/errors');

/** @typedef {Partial<import('node:net').AddressInfo>} Address */

const clientSockets = channel('net.client.socket');

/** @param {Record<string, any>} options */
function checkOptions(options) {
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (!options[name]) continue;
    throw errors().invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  if (options.fd !== undefined) validateInteger(options.fd, 'fd', 0, 2 ** 31 - 1);
  if (options.typeOfService !== undefined) {
    validateInteger(options.typeOfService, 'options.typeOfService', 0, 255);
  }
  return options;
}

/** @param {number} fd */
function openDescriptor(fd) {
  const kind = require('./descriptor').kindOf(fd);
  if (kind === 'PIPE') return Link.open(fd);
  throw errors().coded(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${kind}`);
}

class Socket extends SocketStream {
  /** @type {{ _release(): void } | null} */
  _server = null;
  /** @type {unknown} */
  server = null;
  /** @type {string | null} */
  _host = null;
  /** @type {Address | undefined} */
  _peername = undefined;
  /** @type {Address | undefined} */
  _sockname = undefined;
  /** @type {number | undefined} */
  timeout = undefined;
  /** @type {string[] | undefined} */
  autoSelectFamilyAttemptedAddresses = undefined;
  _hadError = false;
  _ref = true;

  /** @param {Record<string, any> | number} [given] */
  constructor(given) {
    const options = checkOptions(typeof given === 'number' ? { fd: given } : (given ?? {}));
    super(options);
    this.blockList = blockListOf(options);
    /** What to set on the connection, once there is one. */
    this._tuning = {
      noDelay: Boolean(options.noDelay),
      keepAlive: Boolean(options.keepAlive),
      keepAliveSeconds: Math.trunc(keepAliveDelay(options) / 1000),
      /** @type {number} */
      typeOfService: options.typeOfService ?? 0,
    };
    /** @type {AbortSignal | undefined} */
    this._signal = options.signal;
    if (this._signal) addAbortSignal(this._signal, this);
    if (!options.handle && options.fd === undefined) return;
    this._attach(options.handle ?? openDescriptor(options.fd));
    this._tune();
    if (options.pauseOnCreate) Reflect.set(this, 'readableFlowing', false);
    else if (options.readable !== false && !options.manualStart) this.read(0);
  }

  _tune() {
    const { noDelay, keepAlive, keepAliveSeconds, typeOfService } = this._tuning;
    if (noDelay) this._handle?.setNoDelay(true);
    if (keepAlive) this._handle?.setKeepAlive(true, keepAliveSeconds);
    if (typeOfService) this._handle?.setTypeOfService(typeOfService);
  }

  /** @param {unknown[]} args */
  connect(...args) {
    const [options, callback] = normalize(args);
    if (clientSockets.hasSubscribers) clientSockets.publish({ socket: this });
    if (callback) this.once('connect', callback);
    if (options.port === undefined && (options.path ?? undefined) === undefined) {
      const message = 'The "options" or "port" or "path" argument must be specified';
      throw errors().coded(TypeError, 'ERR_MISSING_ARGS', message);
    }
    const dial = require('./dial').prepare(options);
    if (this._signal?.aborted) return this;
    if (this._handle) {
      const failure = { code: this.connecting ? 'EALREADY' : 'EISCONN', syscall: 'connect' };
      const address = options.path || options.host || 'localhost';
      const error = require('./failures').connectError(failure, address, options.port);
      process.nextTick(() => this.destroy(error));
      return this;
    }
    const link = this._reopen(!options.path);
    dial(this, link);
    return this;
  }

  /** @param {boolean} isTcp */
  _newLink(isTcp) {
    return new Link(isTcp);
  }

  /** @param {boolean} isTcp */
  _reopen(isTcp) {
    const link = this._newLink(isTcp);
    Reflect.get(SocketStream.prototype, '_undestroy').call(this);
    this._peername = this._sockname = undefined;
    this._attach(link);
    if (!this._ref) link.unref();
    this._unrefTimer();
    this.connecting = true;
    return link;
  }

  _connected() {
    this.connecting = false;
    this._sockname = undefined;
    this._unrefTimer();
    this._tune();
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) this.read(0);
  }

  /**
   * @param {Error | null} error
   * @param {import('./link').Done} done
   */
  _destroy(error, done) {
    const server = this._server;
    this._server = null;
    super._destroy(error, done);
    server?._release();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    if (!this._handle) return this.destroy(require('./failures').socketClosed());
    if (!this._handle.isTcp) {
      throw errors().coded(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    const reset = () => {
      this._resets = true;
      return this.destroy();
    };
    return this.connecting ? this.once('connect', reset) : reset();
  }

  /**
   * @param {number} millis
   * @param {() => void} [callback]
   */
  setTimeout(millis, callback) {
    if (this.destroyed) return this;
    this._idleTimer.set(toTimeout(millis, 'msecs'));
    this.timeout = millis;
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return millis === 0 ? this.off('timeout', callback) : this.once('timeout', callback);
  }

  /** @param {unknown} [enable] */
  setNoDelay(enable = true) {
    if (this._tuning.noDelay !== Boolean(enable)) this._handle?.setNoDelay?.(Boolean(enable));
    this._tuning.noDelay = Boolean(enable);
    return this;
  }

  /**
   * @param {unknown} [enable]
   * @param {number} [millis]
   */
  setKeepAlive(enable, millis = 0) {
    const [keepAlive, keepAliveSeconds] = [Boolean(enable), (millis / 1000) | 0];
    const old = this._tuning;
    if (keepAlive !== old.keepAlive || (keepAlive && keepAliveSeconds !== old.keepAliveSeconds)) {
      Object.assign(old, { keepAlive, keepAliveSeconds });
      this._handle?.setKeepAlive(keepAlive, keepAliveSeconds);
    }
    return this;
  }

  /** @param {number} value */
  setTypeOfService(value) {
    validateInteger(value, 'tos', 0, 255);
    this._tuning.typeOfService = value;
    this._handle?.setTypeOfService(value);
    return this;
  }

  getTypeOfService() {
    return this._tuning.typeOfService;
  }

  ref() {
    this._ref = true;
    this._handle?.ref();
    return this;
  }

  unref() {
    this._ref = false;
    this._handle?.unref();
    return this;
  }

  /** @returns {Address} */
  address() {
    return (this._handle && (this._sockname ??= this._handle.address('local'))) ?? {};
  }

  /** @returns {Address} */
  _getpeername() {
    if (!this.connecting) this._peername ??= this._handle?.address('remote');
    return this._peername ?? {};
  }

  get localAddress() {
    return this.address().address;
  }

  get localFamily() {
    return this.address().family;
  }

  get localPort() {
    return this.address().port;
  }

  get remoteAddress() {
    return this._getpeername().address;
  }

  get remoteFamily() {
    return this._getpeername().family;
  }

  get remotePort() {
    return this._getpeername().port;
  }

  get _connecting() {
    return this.connecting;
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
}

module.exports = { Socket: callable(Socket) };
