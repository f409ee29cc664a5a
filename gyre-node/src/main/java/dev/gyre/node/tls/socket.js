'use strict';

const { Buffer } = require('../buffer/buffer');
const validate = require('../errors/validate');
const { callable } = require('../net/callable');
const { Link } = require('../net/link');
const { Socket } = require('../net/socket');
const { checkAlpn } = require('./alpn');
const { SecureContext } = require('./context');
const { tls } = require('./defaults');
const { Handshake } = require('./handshake');

const native = binding('tls/session');
const certificates = () => require('./certificates');
const errors = () => require('../errors/errors');

/**
 * Until somebody has taken the socket on, its errors are not thrown.
 * @this {TLSSocket}
 * @param {Error} error
 */
function holdError(error) {
  this.emit('_tlsError', error);
}

/**
 * @param {any} stream
 * @param {TlsOptions} options
 */
function checkOptions(stream, options) {
  if (stream && ['on', 'pause', 'write'].some((name) => typeof stream[name] !== 'function')) {
    throw errors().invalidArgType('socket', ['net.Socket', 'stream.Duplex'], stream);
  }
  if (options.isServer && options.SNICallback) {
    validate.validateFunction(options.SNICallback, 'options.SNICallback');
  }
  checkAlpn(options);
  for (const name of ['pskCallback', 'enableTrace']) {
    if (options[name]) throw errors().notBuilt(`The TLS option ${name}`);
  }
}

class TLSSocket extends Socket {
  encrypted = true;
  authorized = false;
  /** @type {unknown} */
  authorizationError = null;
  /** @type {string | false | null} */
  servername = null;
  /** @type {string | false | null} */
  alpnProtocol = null;
  secureConnecting = true;
  _secureEstablished = false;
  _controlReleased = false;

  /**
   * @param {import('node:stream').Duplex | null} [stream]
   * @param {TlsOptions} [given]
   */
  constructor(stream, given) {
    const options = { ...given };
    checkOptions(stream, options);
    const { highWaterMark, signal, noDelay, keepAlive, keepAliveInitialDelay, blockList } = options;
    const { allowHalfOpen } = stream ?? options;
    const onread = stream ? undefined : options.onread;
    const tuning = { noDelay, keepAlive, keepAliveInitialDelay, blockList };
    super({ ...tuning, allowHalfOpen, highWaterMark, signal, onread });
    this._tlsOptions = options;
    this._requestCert = Boolean(options.requestCert || !options.isServer);
    this._rejectUnauthorized = Boolean(options.rejectUnauthorized);
    /** @type {AnyFunction | null} */
    this._SNICallback = (options.isServer && options.SNICallback) || null;
    this._parent = stream instanceof Socket ? stream : null;
    this.server = options.server;
    const { context } =
      options.secureContext || options.credentials || tls.createSecureContext(options);
    /** @type {InstanceType<typeof Handshake>} */
    this._handshake = new Handshake(this, options, context);
    if (options.session) this.setSession(options.session);
    this.on('error', holdError);
    if (stream) this._wrap(stream);
  }

  /** @param {import('node:stream').Duplex} stream */
  _wrap(stream) {
    const { link } = this._handshake;
    link.wrap(stream);
    if (this.destroyed) return link.close();
    this._attach(link);
    if (stream instanceof Socket && stream.pending) {
      this.connecting = true;
      stream.once('connect', () => this.destroyed || this._connected());
    }
    this.read(0);
  }

  /** @param {boolean} isTcp */
  _newLink(isTcp) {
    const { link, context, servername } = this._handshake;
    if (link.closed) {
      this._handshake = Object.assign(new Handshake(this, this._tlsOptions, context), {
        servername,
      });
      this._secureEstablished = this.authorized = false;
    }
    this._handshake.link.attach(new Link(isTcp));
    return this._handshake.link;
  }

  /** Node's name for the handle. Packages that make a socket by hand call its verifyError(). */
  get ssl() {
    return this.destroyed ? null : this._handshake.link;
  }

  /** Begins a client's handshake, as its first write would. */
  _start() {
    if (this.pending) this.once('connect', this._start);
    else this._handshake.start();
  }

  _releaseControl() {
    if (this._controlReleased) return false;
    this._controlReleased = true;
    this.off('error', holdError);
    return true;
  }

  _finishInit() {
    const { agreed, servername } = this._handshake;
    this.alpnProtocol = agreed?.protocol || false;
    this.servername = servername ?? false;
    this._secureEstablished = true;
    this.emit('secure');
  }

  /**
   * @param {TlsOptions} options
   * @param {(error: Error | null) => void} [callback]
   */
  renegotiate(options, callback) {
    validate.validateObject(options, 'options');
    if (callback !== undefined) validate.validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    this._requestCert = Boolean(options.requestCert ?? this._requestCert);
    this._rejectUnauthorized = Boolean(options.rejectUnauthorized ?? this._rejectUnauthorized);
    const { link } = this._handshake;
    try {
      native.renegotiate(this._established(), this._requestCert, this._rejectUnauthorized);
    } catch (error) {
      if (callback) process.nextTick(callback, error);
      return false;
    }
    if (callback) this.once('secure', () => callback(null));
    link.shake(() => {});
    return true;
  }

  disableRenegotiation() {
    this._handshake.mayRenegotiate = false;
  }

  _established() {
    if (this._secureEstablished) return this._handshake.link.session;
    const message = 'TLS socket connection must be securely established';
    throw errors().coded(Error, 'ERR_TLS_INVALID_STATE', message);
  }

  /**
   * @param {number} length
   * @param {string} label
   * @param {ArrayBufferView} [context]
   */
  exportKeyingMaterial(length, label, context) {
    validate.validateInteger(length, 'length', 1, 2 ** 31 - 1);
    validate.validateString(label, 'label');
    if (context !== undefined && !ArrayBuffer.isView(context)) {
      throw errors().invalidArgType('context', ['Buffer', 'TypedArray', 'DataView'], context);
    }
    return Buffer.from(native.exportKeyingMaterial(this._established(), length, label, context));
  }

  /** @param {number} size */
  setMaxSendFragment(size) {
    validate.validateInteger(size, 'size', -(2 ** 31), 2 ** 31 - 1);
    if (size < 512 || size > 16384) return false;
    native.setFragment(this._handshake.link.session, size);
    return true;
  }

  /** @param {string} name */
  setServername(name) {
    validate.validateString(name, 'name');
    if (this._tlsOptions.isServer) {
      const message = 'Cannot issue SNI from a TLS server-side socket';
      throw errors().coded(Error, 'ERR_TLS_SNI_FROM_SERVER', message);
    }
    this._handshake.servername = name;
  }

  /** @param {string | Uint8Array} session */
  setSession(session) {
    this._handshake.session =
      typeof session === 'string' ? Buffer.from(session, 'latin1') : Buffer.from(session);
  }

  /** @param {TlsOptions} options */
  setKeyCert(options) {
    const secure = options instanceof SecureContext ? options : tls.createSecureContext(options);
    this._handshake.identity = secure.context;
  }

  /** @param {boolean} upToRoot */
  _peerCertificates(upToRoot) {
    return this._secureEstablished ? native.peerCertificates(this._established(), upToRoot) : [];
  }

  _ownCertificates() {
    const { agreed, identity } = this._handshake;
    const der = agreed?.certificate ?? binding('tls').certificate(identity.token);
    return der ? [der] : [];
  }

  /** @param {boolean} [detailed] */
  getPeerCertificate(detailed) {
    const linked = detailed === true;
    return this.ssl && certificates().toPlain(this._peerCertificates(linked), linked);
  }

  getCertificate() {
    return this.ssl && certificates().toPlain(this._ownCertificates());
  }

  getPeerX509Certificate() {
    return this.ssl ? certificates().toX509(this._peerCertificates(false)) : undefined;
  }

  getX509Certificate() {
    return this.ssl ? certificates().toX509(this._ownCertificates()) : undefined;
  }

  getCipher() {
    const suite = this._handshake.agreed?.suite;
    if (!this.ssl || !suite) return this.ssl ? undefined : null;
    return { name: suite.name, standardName: suite.standardName, version: suite.version };
  }

  getEphemeralKeyInfo() {
    if (!this.ssl || this._tlsOptions.isServer) return null;
    return { ...this._handshake.agreed?.exchange };
  }

  getProtocol() {
    return this.ssl && (this._handshake.agreed?.version ?? tls.DEFAULT_MAX_VERSION);
  }

  getSession() {
    return this.ssl && this._handshake.session;
  }

  isSessionReused() {
    return this.ssl && Boolean(this._handshake.agreed?.isResumed);
  }
}

// The JDK's engine keeps these to itself.
for (const name of 'enableTrace getFinished getPeerFinished getSharedSigalgs getTLSTicket'.split(
  ' ',
)) {
  const value = errors().unbuilt(`TLSSocket.${name}`);
  Object.defineProperty(TLSSocket.prototype, name, { value, writable: true, configurable: true });
}

module.exports = { TLSSocket: callable(TLSSocket) };
