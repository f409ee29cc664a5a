'use strict';

const { defineLazy } = require('./internal/lazy');
const { STATUS_CODES } = require('./internal/http/status');
const { checkValue, validateHeaderName } = require('./internal/http/syntax');

const agent = () => require('./internal/http/agent');
const server = () => require('./internal/http/server');

/** @param {unknown[]} args */
const request = (...args) => new (require('./internal/http/request').ClientRequest)(...args);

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
  setMaxIdleHTTPParsers: (most) => require('./internal/validate').validateInteger(most, 'max', 1),
  /** @param {Record<string, string | undefined>} [env] */
  setGlobalProxyFromEnv: (env = process.env) => agent().setGlobalProxy(env),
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
  ClientRequest: () => require('./internal/http/request').ClientRequest,
  IncomingMessage: () => require('./internal/http/incoming').IncomingMessage,
  OutgoingMessage: () => require('./internal/http/outgoing').OutgoingMessage,
  Server: () => server().Server,
  ServerResponse: () => require('./internal/http/response').ServerResponse,
  maxHeaderSize: () => require('./internal/http/reader').MAX_HEADER_SIZE,
  _connectionListener: () => server().serve,
});

module.exports = http;
