'use strict';

const { startingProxies } = require('../http/environment');
const { defineLazyValues } = require('../lazy/lazy');
require('./messages');
const files = require('undici-fetch');

const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const hadDispatcher = Reflect.get(globalThis, GLOBAL_DISPATCHER) !== undefined;
const { getGlobalDispatcher, setGlobalDispatcher } = files.global();
const undici = files['web/fetch']();
const extras = () => require('undici-extras');

// npm's undici shares the global dispatcher, and its users call these methods on it.
const { prototype } = files['dispatcher/dispatcher']();
const METHODS = 'request stream pipeline upgrade connect';
defineLazyValues(prototype, METHODS, (name) => extras().api()[name], true);

/**
 * Sends every fetch through the proxies that the variables name. Returns how to undo that.
 * @param {Record<string, string | undefined>} env
 */
function useProxies(env) {
  /** @param {string} name */
  const read = (name) => env[name] || env[name.toUpperCase()] || '';
  const [httpProxy, httpsProxy, noProxy] = ['http_proxy', 'https_proxy', 'no_proxy'].map(read);
  const before = getGlobalDispatcher();
  if (httpProxy || httpsProxy) {
    const Agent = extras()['dispatcher/env-http-proxy-agent']();
    setGlobalDispatcher(new Agent({ httpProxy, httpsProxy, noProxy }));
  }
  return () => setGlobalDispatcher(before);
}

// A search may make any step outlast any timer, and so would fail every program by these limits.
if (!hadDispatcher && binding('fetch').isSteered) {
  const Agent = files['dispatcher/agent']();
  setGlobalDispatcher(new Agent({ connectTimeout: 0, headersTimeout: 0, bodyTimeout: 0 }));
}

const proxies = startingProxies();
if (proxies && !hadDispatcher) useProxies(proxies);

/**
 * A failure is made in a socket's callback. Its stack is taken anew, to show who awaits it.
 * @param {unknown} error
 */
function rethrow(error) {
  if (Object(error) === error && Object.isExtensible(error)) {
    Error.captureStackTrace(Object(error), rethrow);
  }
  throw error;
}

/** @type {typeof globalThis.fetch} */
const fetch = (input, init) => undici.fetch(input, init).catch(rethrow);

module.exports = { fetch, useProxies };
