'use strict';

const { validateFunction, validateNumber, validateObject } = require('../errors/validate');
const { callable } = require('../net/callable');
const { connectionReset } = require('../net/failures');
const net = require('../net/server');
const { setInterval } = require('../timers/timers');
const { checkAlpn, convertALPNProtocols } = require('./alpn');
const { SecureContext } = require('./context');
const { tls } = require('./defaults');
const { TLSSocket } = require('./socket');

const errors = () => require('../errors/errors');

/** Programs read these options back from a server, as a test does to trust its certificate. */
const SHOWN = 'ca cert ciphers crl key maxVersion minVersion passphrase pfx'.split(' ');

/**
 * @this {Server}
 * @param {import('node:stream').Duplex} raw
 */
function secure(raw) {
  const { requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback } = this;
  const socket = new TLSSocket(raw, {
    ...{ requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback },
    isServer: true,
    server: this,
    secureContext: this._sharedCreds,
    highWaterMark: this.highWaterMark,
    SNICallback:
      this._SNICallback ??
      ((/** @type {string} */ name, /** @type {AnyFunction} */ done) =>
        done(null, this._contexts.findLast(([pattern]) => pattern.test(name))?.[1])),
  });
  if (this.pauseOnConnect) socket.pause();
  let isReported = false;
  /** @param {Error} error */
  const report = (error) => {
    if (socket._controlReleased || isReported) return;
    isReported = true;
    this.emit('tlsClientError', error, socket);
  };
  const giveUp = () => {
    report(errors().coded(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
    socket.destroy();
  };
  // A search knows a server's own limit by its being an unref'd interval, and does not outlast it.
  const limit =
    this._handshakeTimeout > 0 ? setInterval(giveUp, this._handshakeTimeout).unref() : undefined;
  socket.on('close', () => limit?.close());
  socket.on('_tlsError', report);
  socket.on('close', () => report(connectionReset('socket hang up')));
  // With allowHalfOpen nothing else would close one whose client has left.
  socket.on('end', () => socket._secureEstablished || socket.end());
  socket.on('secure', () => {
    if (!admits(socket)) return void socket.destroy();
    if (!socket._releaseControl()) return;
    limit?.close();
    socket.secureConnecting = false;
    socket.ssl?.accept();
    this.emit('secureConnection', socket);
  });
}

/** @param {InstanceType<typeof TLSSocket>} socket */
function admits(socket) {
  if (!socket._requestCert) return true;
  const fault = /** @type {NodeJS.ErrnoException | null} */ (socket.ssl?.verifyError());
  socket.authorized = !fault;
  socket.authorizationError = fault ? fault.code : null;
  return !fault || !socket._rejectUnauthorized;
}

class Server extends net.Server {
  /** @type {[RegExp, unknown][]} */
  _contexts = [];
  /** @type {Buffer | undefined} */
  ALPNProtocols = undefined;

  /**
   * @param {TlsOptions | AnyFunction | null} [given]
   * @param {AnyFunction} [onSecureConnection]
   */
  constructor(given, onSecureConnection) {
    /** @type {TlsOptions} */
    const options = typeof given === 'function' ? {} : (given ?? {});
    super(options);
    checkAlpn(options);
    if (options.SNICallback) validateFunction(options.SNICallback, 'options.SNICallback');
    if (options.pskCallback) throw errors().notBuilt('The TLS option pskCallback');
    this.requestCert = options.requestCert === true;
    this.rejectUnauthorized = options.rejectUnauthorized !== false;
    this.ALPNCallback = options.ALPNCallback;
    convertALPNProtocols(options.ALPNProtocols, this);
    this._SNICallback = options.SNICallback || undefined;
    /** @type {number} */
    this._handshakeTimeout = options.handshakeTimeout || 120_000;
    validateNumber(this._handshakeTimeout, 'options.handshakeTimeout');
    /** @type {InstanceType<typeof SecureContext>} */
    this._sharedCreds = this._createContext(options);
    this.on('connection', secure);
    const listener = /** @type {AnyFunction} */ (
      typeof given === 'function' ? given : onSecureConnection
    );
    if (listener) this.on('secureConnection', listener);
  }

  /** @param {TlsOptions} options */
  _createContext(options) {
    Object.assign(this, Object.fromEntries(SHOWN.map((name) => [name, options[name]])));
    return tls.createSecureContext({
      ...options,
      honorCipherOrder: options.honorCipherOrder ?? true,
    });
  }

  /** @param {TlsOptions} options */
  setSecureContext(options) {
    validateObject(options, 'options');
    this._sharedCreds = this._createContext(options);
  }

  /**
   * @param {string} servername a star stands for any part of one label
   * @param {TlsOptions} context
   */
  addContext(servername, context) {
    if (!servername) {
      const message = '"servername" is required parameter for Server.addContext';
      throw errors().coded(Error, 'ERR_TLS_REQUIRED_SERVER_NAME', message);
    }
    const source = servername.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^.]*');
    const chosen = context instanceof SecureContext ? context : tls.createSecureContext(context);
    this._contexts.push([new RegExp(`^${source}$`, 'i'), chosen]);
  }

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  }

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    if (!ArrayBuffer.isView(keys)) {
      throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], keys);
    } else if (keys.byteLength !== 48) {
      throw errors().coded(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        'Session ticket keys must be a 48-byte buffer',
      );
    }
    this._sharedCreds.context.setTicketKeys(keys);
  }

  /**
   * @param {Error} error
   * @param {unknown} event
   * @param {any[]} args
   */
  [net.Emitter.captureRejectionSymbol](error, event, ...args) {
    const ofSocket = event === 'secureConnection' ? 'connection' : event;
    super[net.Emitter.captureRejectionSymbol](error, ofSocket, ...args);
  }
}

module.exports = { Server: callable(Server) };
