'use strict';
// Node's modules that have no file in Gyre. Some are other names for one that has. The rest load,
// because packages often require what they never call, and each call throws an error that names it.

const { unbuilt } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');

/**
 * Defines members that are those of a built module.
 * @type {(load: () => any, names: string) => Record<string, () => unknown>}
 */
const from = (load, names) =>
  Object.fromEntries(names.split(' ').map((name) => [name, () => load()[name]]));

/**
 * Returns an object of functions that throw.
 * @type {(owner: string, names: string) => Record<string, AnyFunction>}
 */
const refusing = (owner, names) =>
  Object.fromEntries(names.split(' ').map((name) => [name, unbuilt(`${owner}.${name}`)]));

/** @type {Record<string, () => unknown>} */
const ALIASES = {
  sys() {
    const warning = 'sys is deprecated. Use util instead.';
    process.emitWarning(warning, 'DeprecationWarning', 'DEP0025');
    return require('node:util');
  },
  _stream_duplex: () => require('node:stream').Duplex,
  _stream_passthrough: () => require('node:stream').PassThrough,
  _stream_readable: () => require('node:stream').Readable,
  _stream_transform: () => require('node:stream').Transform,
  _stream_writable: () => require('node:stream').Writable,
  _stream_wrap: () => unbuilt('_stream_wrap'),
  _tls_common: () => require('node:tls'),
  _tls_wrap: () => require('node:tls'),
  'inspector/promises': () => exports.load('inspector'),
};

/**
 * @typedef {object} Outline
 * @property {string} [calls] the functions and classes that throw
 * @property {() => object} [facts] the members that are true without the module
 * @property {Record<string, () => unknown>} [lazy] those of them that need another module
 * @property {() => object} [base] what the module is, if not a plain object
 */

/** @type {Record<string, Outline>} */
const OUTLINES = {
  _http_agent: { lazy: from(() => require('node:http'), 'Agent globalAgent') },
  _http_client: { lazy: from(() => require('node:http'), 'ClientRequest') },
  _http_common: {
    calls: 'HTTPParser _checkInvalidHeaderChar _checkIsHttpToken freeParser',
    lazy: { methods: () => require('node:http').METHODS },
  },
  _http_incoming: { lazy: from(() => require('node:http'), 'IncomingMessage') },
  _http_outgoing: {
    lazy: from(
      () => require('node:http'),
      'OutgoingMessage validateHeaderName validateHeaderValue',
    ),
  },
  _http_server: { lazy: from(() => require('node:http'), 'STATUS_CODES Server ServerResponse') },
  cluster: {
    base: () => new (require('../events/events'))(),
    calls: 'Worker disconnect fork setupMaster setupPrimary',
    facts: () => ({
      ...{ isPrimary: true, isMaster: true, isWorker: false, workers: {}, settings: {} },
      ...{ SCHED_NONE: 1, SCHED_RR: 2, schedulingPolicy: 2 },
    }),
  },
  dgram: { calls: 'Socket createSocket' },
  domain: { calls: 'Domain create createDomain', facts: () => ({ active: null }) },
  http2: {
    calls:
      'Http2ServerRequest Http2ServerResponse connect createSecureServer createServer ' +
      'getDefaultSettings getPackedSettings getUnpackedSettings performServerHandshake',
    facts: () => ({
      sensitiveHeaders: Symbol('sensitiveHeaders'),
      constants: Object.fromEntries(
        ['authority', 'method', 'path', 'protocol', 'scheme', 'status'].map((header) => [
          `HTTP2_HEADER_${header.toUpperCase()}`,
          `:${header}`,
        ]),
      ),
    }),
  },
  inspector: {
    calls: 'Session close open waitForDebugger',
    facts: () => ({
      url: () => undefined,
      Network: refusing(
        'inspector.Network',
        'loadingFailed loadingFinished requestWillBeSent responseReceived',
      ),
      console: refusing('inspector.console', 'debug dir error info log table warn'),
    }),
  },
  repl: {
    calls: 'REPLServer Recoverable isValidSyntax start writer',
    facts: () => ({
      REPL_MODE_SLOPPY: Symbol('repl-sloppy'),
      REPL_MODE_STRICT: Symbol('repl-strict'),
    }),
  },
  sea: {
    calls: 'getAsset getAssetAsBlob getAssetKeys getRawAsset',
    facts: () => ({ isSea: () => false }),
  },
  sqlite: { calls: 'DatabaseSync Session StatementSync backup', facts: () => ({ constants: {} }) },
  trace_events: {
    calls: 'createTracing',
    facts: () => ({ getEnabledCategories: () => undefined }),
  },
  wasi: { calls: 'WASI' },
};

/** @param {string} id */
function make(id) {
  if (id in ALIASES) return ALIASES[id]();
  const { base, calls, facts, lazy } = OUTLINES[id];
  const exports = Object.assign(base?.() ?? {}, calls && refusing(id, calls), facts?.());
  if (lazy) defineLazy(exports, lazy);
  return exports;
}

/** @type {Record<string, unknown>} */
const made = Object.create(null);

/** @param {string} id */
exports.load = (id) => (made[id] ??= make(id));
