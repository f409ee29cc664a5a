'use strict';

const { validateObject } = require('../errors/validate');
const { Clients } = require('../http/clients');
const http = require('../http/server');
const { callable } = require('../net/callable');
const { Emitter } = require('../net/server');
/** @type {typeof import('../tls/server')} */
const tls = /** @type {never} */ (require('node:tls'));

/** A TLS server with the settings and the methods of an HTTP one. */
class Server extends tls.Server {
  /**
   * @param {TlsOptions | AnyFunction | null} [given]
   * @param {AnyFunction} [onRequest]
   */
  constructor(given, onRequest) {
    /** @type {TlsOptions} */
    const options = typeof given === 'function' ? {} : (given ?? {});
    validateObject(options, 'options');
    const plain = new http.Server(options);
    const ALPNProtocols =
      options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ['http/1.1']);
    super({ noDelay: true, ...options, ALPNProtocols }, http.serve);
    Object.assign(
      this,
      Object.fromEntries(Object.entries(plain).filter(([key]) => !(key in this))),
    );
    this._clients = new Clients(/** @type {never} */ (this));

    const listener = /** @type {AnyFunction} */ (typeof given === 'function' ? given : onRequest);
    if (listener) this.on('request', listener);
    this.on('listening', () => this._clients.startChecking());
    this.on('tlsClientError', (error, socket) => {
      if (!this.emit('clientError', error, socket)) socket.destroy(error);
    });
  }
}

const shared = ['close', 'closeAllConnections', 'closeIdleConnections', 'setTimeout'];
for (const key of [...shared, Emitter.captureRejectionSymbol]) {
  const method = Object.getOwnPropertyDescriptor(http.Server.prototype, key);
  Object.defineProperty(Server.prototype, key, /** @type {PropertyDescriptor} */ (method));
}

module.exports = { Server: callable(Server) };
