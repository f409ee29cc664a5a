'use strict';

const http = require('../http/agent');
const { callable } = require('../net/callable');
const tls = require('../tls/tls');

/** Two requests share a socket or a session only if these are the same, in Node's order. */
const DISTINCT = `
  ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs
  privateKeyIdentifier privateKeyEngine`
  .trim()
  .split(/\s+/);

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let lastId = 0;

/** @param {object} value */
function idOf(value) {
  if (!ids.has(value)) ids.set(value, ++lastId);
  return ids.get(value);
}

/**
 * Entries such as `{ pem }` and `{ buf }` would all read the same.
 * @param {any} value
 * @returns {string}
 */
function textOf(value) {
  if (Array.isArray(value)) return value.map(textOf).join();
  return value?.pem || value?.buf
    ? `${value.pem ?? value.buf}:${value.passphrase}`
    : `${value ?? ''}`;
}

class Agent extends http.Agent {
  /** @type {Map<string, Buffer>} */
  _sessions = new Map();

  /** @param {TlsOptions} [given] */
  constructor(given) {
    const { proxyEnv, ...options } = { ...given };
    super({ defaultPort: 443, protocol: 'https:', ...options });
    /** @type {number} */
    this.maxCachedSessions = options.maxCachedSessions ?? 100;
    this._tunnel = proxyEnv ? require('./tunnel').Tunnel.from(proxyEnv) : undefined;
  }

  /** @param {TlsOptions} [options] */
  getName(options = {}) {
    const parts = DISTINCT.map((name) => {
      if (name === 'servername' && options.servername === options.host) return '';
      return name === 'sigalgs' && options.sigalgs
        ? JSON.stringify(options.sigalgs)
        : textOf(options[name]);
    });
    if (options.secureContext) parts.push(`context ${idOf(options.secureContext)}`);
    if (options.allowPartialTrustChain) parts.push('partial');
    return [super.getName(options), ...parts].join(':');
  }

  /**
   * Takes options, or a port and perhaps a host before them.
   * @param {any[]} args
   * @returns {HttpSocket | undefined}
   */
  createConnection(...args) {
    const [port, host] = args;
    /** @type {TlsOptions} */
    const options = { ...args.find((each) => typeof each === 'object' && each !== null) };
    if (typeof port === 'number') options.port = port;
    if (typeof host === 'string') options.host = host;
    if (!this._tunnel?.serves(options)) return this._secure(options);
    const done = args.at(-1);
    this._tunnel.open(options, (error, socket) =>
      done(error, socket && this._secure({ ...options, socket })),
    );
    return undefined;
  }

  /** @param {TlsOptions} options */
  _secure(options) {
    const name = this.getName(options);
    const sessions = this._sessions;
    const socket = tls.connect({ session: sessions.get(name), ...options });
    socket.on('session', (/** @type {Buffer} */ session) => {
      sessions.set(name, session);
      if (sessions.size > this.maxCachedSessions) sessions.delete([...sessions.keys()][0]);
    });
    return socket.once('close', (/** @type {boolean} */ failed) => failed && sessions.delete(name));
  }
}

function createGlobal() {
  const proxyEnv = require('../http/environment').startingProxies();
  return new Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv });
}

module.exports = { Agent: callable(Agent), createGlobal };
