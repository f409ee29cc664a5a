'use strict';
// Reads the arguments of http.request.

const { Buffer } = require('../buffer/buffer');
const { toTimeout } = require('../net/options');
const validate = require('../errors/validate');
const { isToken, validatePath } = require('./syntax');

const errors = () => require('../errors/errors');
const failures = () => require('./failures');

/** @typedef {Record<string, any>} Options */

/** What url.parse returns has a `path`, and is taken as options. @param {any} value */
const isUrl = (value) =>
  Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined;

/**
 * @param {unknown[]} args a URL, options, or both; then an optional callback
 * @returns {[Options, AnyFunction | undefined]}
 */
function readArguments(args) {
  const url = typeof args[0] === 'string' ? new URL(args[0]) : args[0];
  const fromUrl = isUrl(url)
    ? require('../url/url').urlToHttpOptions(/** @type {URL} */ (url))
    : null;
  const [second, third] = fromUrl ? args.slice(1) : args;
  const [options, callback] = typeof second === 'function' ? [null, second] : [second, third];
  return [
    Object.assign(Object.create(null), fromUrl, options),
    /** @type {AnyFunction | undefined} */ (callback),
  ];
}

/**
 * @param {Options} options
 * @param {any} fallback the default agent
 */
function chooseAgent({ agent, createConnection }, fallback) {
  if (agent === false) return new fallback.constructor();
  if (agent === undefined || agent === null) {
    return typeof createConnection === 'function' ? undefined : fallback;
  }
  if (typeof agent.addRequest === 'function') return agent;
  throw errors().invalidArgType(
    'options.agent',
    ['Agent-like Object', 'undefined', 'false'],
    agent,
  );
}

/**
 * @param {Options} options
 * @param {'host' | 'hostname'} name
 * @returns {string}
 */
function hostFrom(options, name) {
  const host = options[name] ?? '';
  if (typeof host === 'string') return host;
  throw errors().invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], host);
}

/** @param {Options} options */
function methodFrom({ method }) {
  validate.validateString(method ?? '', 'options.method');
  if (method && !isToken(method)) throw failures().invalidToken('Method', method);
  return method ? String(method).toUpperCase() : 'GET';
}

/**
 * Checks the options, and works out those that have defaults.
 * @param {Options} options
 * @param {any} globalAgent
 */
function settle(options, globalAgent) {
  const fallback = options._defaultAgent || globalAgent;
  const agent = chooseAgent(options, fallback);
  const path = String(options.path || '/');
  validatePath(path);
  /** @type {string} */
  const protocol = options.protocol || fallback.protocol;
  const expected = agent?.protocol || fallback.protocol;
  if (protocol !== expected) throw failures().invalidProtocol(protocol, expected);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  const port = options.port || defaultPort || 80;
  const host = hostFrom(options, 'hostname') || hostFrom(options, 'host') || 'localhost';
  const timeout = options.timeout === undefined ? undefined : toTimeout(options.timeout, 'timeout');
  const method = methodFrom(options);
  if (options.maxHeaderSize !== undefined) {
    validate.validateInteger(options.maxHeaderSize, 'maxHeaderSize', 0);
  }
  for (const name of ['insecureHTTPParser', 'joinDuplicateHeaders']) {
    if (options[name] !== undefined) validate.validateBoolean(options[name], `options.${name}`);
  }
  const isBareIPv6 = host.indexOf(':') !== host.lastIndexOf(':') && host[0] !== '[';
  const authority = (isBareIPv6 ? `[${host}]` : host) + (+port === defaultPort ? '' : `:${port}`);
  return { agent, authority, host, method, path, port, protocol, timeout };
}

/** @param {string} auth */
const basicAuthorization = (auth) => `Basic ${Buffer.from(auth).toString('base64')}`;

module.exports = { basicAuthorization, readArguments, settle };
