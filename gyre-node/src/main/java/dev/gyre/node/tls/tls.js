'use strict';

const { defineLazy } = require('../lazy/lazy');
const { tls } = require('./defaults');

const authorities = () => require('./authorities');

Object.assign(tls, {
  /** @param {unknown[]} args */
  connect: (...args) => require('./connect').connect(args),
  /** @param {ConstructorParameters<typeof import('./server').Server>} args */
  createServer: (...args) => new (require('./server').Server)(...args),
  /** @param {TlsOptions} [options] */
  createSecureContext: (options) => require('./context').createSecureContext(options),
  getCiphers: () =>
    binding('tls')
      .ciphers()
      .map((name) => name.toLowerCase())
      .sort(),
});

// HTTP clients load this module whether or not they go on to use it.
defineLazy(tls, {
  getCACertificates: () => authorities().getCACertificates,
  setDefaultCACertificates: () => authorities().setDefaultCACertificates,
  checkServerIdentity: () => require('./identity').checkServerIdentity,
  convertALPNProtocols: () => require('./alpn').convertALPNProtocols,
  SecureContext: () => require('./context').SecureContext,
  TLSSocket: () => require('./socket').TLSSocket,
  Server: () => require('./server').Server,
});

Object.defineProperty(tls, 'rootCertificates', {
  enumerable: true,
  get: () => authorities().getCACertificates('bundled'),
});

module.exports = tls;
