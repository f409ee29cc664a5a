'use strict';
// Sends an agent's requests through the proxy that variables such as HTTP_PROXY name.

const { isIPv4 } = require('../net/ip');
const { basicAuthorization } = require('./request-options');

/**
 * @typedef {import('./request-options').Options} Options
 * @typedef {Record<string, string | undefined>} Variables
 */

/** @param {string} address */
const toNumber = (address) => address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);

/**
 * @param {string} rule one entry of NO_PROXY, in lower case
 * @param {string} host
 * @param {unknown} port
 */
function exempts(rule, host, port) {
  if (rule === '*' || rule === host || rule === `${host}:${port}`) return true;
  if (rule.startsWith('*.')) return host.endsWith(rule.slice(1));
  if (rule.startsWith('.')) return `.${host}`.endsWith(rule);
  const range = rule.split('-').map((end) => end.trim());
  if (range.length !== 2 || ![host, ...range].every(isIPv4)) return false;
  return toNumber(range[0]) <= toNumber(host) && toNumber(host) <= toNumber(range[1]);
}

class HttpProxy {
  #url;
  #rules;

  /**
   * @param {URL} url
   * @param {string} exceptions
   */
  constructor(url, exceptions) {
    this.#url = url;
    this.#rules = exceptions.split(',').map((rule) => rule.trim().toLowerCase());
  }

  /**
   * Returns undefined if the variables name no proxy for HTTP.
   * @param {Variables} env
   */
  static from(env) {
    const text = env.http_proxy || env.HTTP_PROXY;
    if (!text) return undefined;
    const url = /[\r\n]/.test(text) ? null : URL.parse(text);
    if (!url) {
      const { coded } = require('../errors/errors');
      throw coded(Error, 'ERR_PROXY_INVALID_CONFIG', `Invalid proxy URL: ${text}`);
    }
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
    return new HttpProxy(url, env.no_proxy || env.NO_PROXY || '');
  }

  /** @param {Options} target */
  serves({ host, port, socketPath }) {
    const name = String(host || 'localhost').toLowerCase();
    return !socketPath && !this.#rules.some((rule) => exempts(rule, name, port));
  }

  /** Where to connect in place of the target. */
  get address() {
    const { protocol, hostname, port } = this.#url;
    if (protocol === 'https:') throw require('../errors/errors').notBuilt('A proxy over HTTPS');
    return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || 80) };
  }

  /**
   * Makes a request tell the proxy where it is to go.
   * @param {import('./exchange').Request} req
   * @param {string} authority
   */
  redirect(req, authority) {
    const { username, password } = this.#url;
    if (username || password) {
      const auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
      req.setHeader('proxy-authorization', basicAuthorization(auth));
    }
    req.setHeader('proxy-connection', req.shouldKeepAlive ? 'keep-alive' : 'close');
    if (req.path.startsWith('/')) req.path = `http://${authority}${req.path}`;
  }
}

module.exports = { HttpProxy };
