'use strict';

const { defineLazy } = require('../lazy/lazy');
const { STATUS_CODES } = require('./status');
const { checkValue, validateHeaderName } = require('./syntax');

const agent = () => require('./agent');
const server = () => require('./server');

/** @param {unknown[]} args */
const request = (...args) => new (require('./request').ClientRequest)(...args);

/**
 * Returns a function that undoes it.
 * @param {Record<string, string | undefined>} proxyEnv
 */
function proxyHttps(proxyEnv) {
  if (!proxyEnv.https_proxy && !proxyEnv.HTTPS_PROXY) return () => {};
  const https = require('../https/https');
  const before = https.globalAgent;
  https.globalAgent = new https.Agent({ keepAlive: true, timeout: 5000, proxyEnv });
  return () => void (https.globalAgent = before);
}

const http = {
  STATUS_CODES,
  /** @param {ConstructorParameters<ReturnType<typeof server>['Server']>} args */
  createServer: (...args) => new (server().Server)(...args),
  request,
  /** @param {unknown[]} args */
  get: (...args) => request(...args).end(),
  validateHeaderName,
  /**
   * @param {string} name
   * @param {unknown} value
   */
  validateHeaderValue: (name, value) => void checkValue(name, value),
  /**
   * No parser is ever kept idle, so every limit holds.
   * @param {number} most
   */
  setMaxIdleHTTPParsers: (most) => require('../errors/validate').validateInteger(most, 'max', 1),
  /** @param {Record<string, string | undefined>} [env] */
  setGlobalProxyFromEnv(env = process.env) {
    const undo = [
      agent().setGlobalProxy(env),
      proxyHttps(env),
      require('../fetch/fetch').useProxies(env),
    ];
    return () => undo.forEach((each) => each());
  },
  get globalAgent() {
    return agent().defaults.globalAgent;
  },
  set globalAgent(value) {
    agent().defaults.globalAgent = value;
  },
};

// A server need not load the client, nor a client the server.
defineLazy(http, {
  METHODS: () => binding('http').methods,
  Agent: () => agent().Agent,
  ClientRequest: () => require('./request').ClientRequest,
  IncomingMessage: () => require('./incoming').IncomingMessage,
  OutgoingMessage: () => require('./outgoing').OutgoingMessage,
  Server: () => server().Server,
  ServerResponse: () => require('./response').ServerResponse,
  maxHeaderSize: () => require('./reader').MAX_HEADER_SIZE,
  CloseEvent: () => require('../fetch/events').CloseEvent,
  MessageEvent: () => require('../messaging/message-event').MessageEvent,
  WebSocket: () => require('../fetch/websocket').WebSocket,
  _connectionListener: () => server().serve,
});

module.exports = http;
