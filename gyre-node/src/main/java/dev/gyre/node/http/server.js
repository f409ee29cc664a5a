'use strict';

const { callable } = require('../net/callable');
const net = require('../net/server');
const validate = require('../errors/validate');
const { Clients } = require('./clients');
const { Connection } = require('./connection');
const { toUniqueHeaders } = require('./header-set');
const { IncomingMessage } = require('./incoming');
const { ServerResponse } = require('./response');
const { STATUS_CODES } = require('./status');

/** @typedef {import('../net/server').Options} Options */

const COUNTS = [
  'connectionsCheckingInterval',
  'headersTimeout',
  'keepAliveTimeout',
  'keepAliveTimeoutBuffer',
  'maxHeaderSize',
  'requestTimeout',
];

const FLAGS = [
  'insecureHTTPParser',
  'joinDuplicateHeaders',
  'optimizeEmptyRequests',
  'rejectNonStandardBodyWrites',
  'requireHostHeader',
];

/** @param {Options} options */
function checkOptions(options) {
  validate.validateObject(options, 'options');
  /** @param {string} name */
  const isGiven = (name) => options[name] !== undefined;
  for (const name of COUNTS.filter(isGiven)) validate.validateInteger(options[name], name, 0);
  for (const name of FLAGS.filter(isGiven))
    validate.validateBoolean(options[name], `options.${name}`);
  if (isGiven('shouldUpgradeCallback')) {
    validate.validateFunction(options.shouldUpgradeCallback, 'options.shouldUpgradeCallback');
  }
  return options;
}

/**
 * @this {Server}
 * @param {HttpSocket} socket
 */
function serve(socket) {
  new Connection(this, socket);
}

/** @this {Server} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

class Server extends net.Server {
  httpAllowHalfOpen = false;
  timeout = 0;
  /** @type {number | null} */
  maxHeadersCount = null;
  maxRequestsPerSocket = 0;

  /**
   * @param {Options | AnyFunction | null} [given]
   * @param {AnyFunction} [onRequest]
   */
  constructor(given, onRequest) {
    const options = checkOptions(typeof given === 'function' ? {} : (given ?? {}));
    const { keepAlive, keepAliveInitialDelay, highWaterMark } = options;
    const noDelay = options.noDelay ?? true;
    super({ allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });

    /** @type {number} */
    this.requestTimeout = options.requestTimeout ?? 300_000;
    /** @type {number} */
    this.headersTimeout = options.headersTimeout ?? Math.min(60_000, this.requestTimeout);
    if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) {
      throw require('../errors/errors').outOfRange(
        'headersTimeout',
        '<= requestTimeout',
        this.headersTimeout,
      );
    }
    /** @type {number} */
    this.keepAliveTimeout = options.keepAliveTimeout ?? 5_000;
    /** @type {number} */
    this.keepAliveTimeoutBuffer = options.keepAliveTimeoutBuffer ?? 1_000;
    /** @type {number} */
    this.connectionsCheckingInterval = options.connectionsCheckingInterval ?? 30_000;
    /** @type {number | undefined} */
    this.maxHeaderSize = options.maxHeaderSize;
    /** @type {boolean | undefined} */
    this.insecureHTTPParser = options.insecureHTTPParser;
    /** @type {boolean | undefined} */
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    this.requireHostHeader = options.requireHostHeader !== false;
    this.rejectNonStandardBodyWrites = options.rejectNonStandardBodyWrites === true;
    /** @type {(req: unknown) => unknown} */
    this.shouldUpgradeCallback = options.shouldUpgradeCallback ?? hasUpgradeListener;
    /** @type {typeof IncomingMessage} */
    this._IncomingMessage = options.IncomingMessage || IncomingMessage;
    /** @type {typeof ServerResponse} */
    this._ServerResponse = options.ServerResponse || ServerResponse;
    this._optimizeEmptyRequests = options.optimizeEmptyRequests === true;
    this._uniqueHeaders = toUniqueHeaders(options.uniqueHeaders);
    /** @type {Clients} */
    this._clients = new Clients(this);

    const listener = /** @type {AnyFunction} */ (typeof given === 'function' ? given : onRequest);
    if (listener) this.on('request', listener);
    this.on('connection', serve);
    this.on('listening', () => this._clients.startChecking());
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.closeIdleConnections();
    this._clients.stopChecking();
    return super.close(callback);
  }

  closeAllConnections() {
    for (const connection of this._clients.all()) connection.destroy();
  }

  closeIdleConnections() {
    for (const connection of this._clients.all()) if (connection.isIdle) connection.destroy();
  }

  /**
   * @param {number} millis
   * @param {AnyFunction} [callback]
   */
  setTimeout(millis, callback) {
    this.timeout = millis;
    return callback ? this.on('timeout', callback) : this;
  }

  /**
   * @param {Error} error
   * @param {unknown} event
   * @param {any[]} args
   */
  [net.Emitter.captureRejectionSymbol](error, event, ...args) {
    if (event !== 'request')
      return super[net.Emitter.captureRejectionSymbol](error, event, ...args);
    /** @type {InstanceType<typeof ServerResponse>} */
    const res = args[1];
    if (res.headersSent || res.writableEnded) return void res.destroy();
    for (const name of res.getHeaderNames()) res.removeHeader(name);
    res.statusCode = 500;
    res.end(STATUS_CODES[500]);
  }
}

module.exports = { Server: callable(Server), serve };
