'use strict';
// The URL API that Node had before the URL Standard.

const { validateObject, validateString } = require('../errors/validate');

const { parseLegacy, slashedProtocols: SLASHED } = binding('url');
const querystring = () => require('../querystring/querystring');

/**
 * @typedef {Record<'protocol' | 'auth' | 'host' | 'port' | 'hostname' | 'hash' | 'search' | 'pathname' | 'path' | 'href', string | null>
 *   & { slashes: boolean | null, query: string | object | null }} Parts
 */

/**
 * @param {string} mark
 * @param {string | null} text
 */
const marked = (mark, text) => (!text || text[0] === mark ? text || '' : mark + text);

/** @param {Parts} url */
function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const user = auth ? `${querystring().escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  const name = String(hostname);
  return (
    user + (name.includes(':') && name[0] !== '[' ? `[${name}]` : name) + (port ? `:${port}` : '')
  );
}

/** @param {Parts} url */
function formatParts(url) {
  const protocol =
    !url.protocol || url.protocol.endsWith(':') ? url.protocol || '' : `${url.protocol}:`;
  const authority = formatAuthority(url);
  const pathname = String(url.pathname || '')
    .replaceAll('#', '%23')
    .replaceAll('?', '%3F');
  const fields =
    url.query && typeof url.query === 'object' ? querystring().stringify(url.query) : '';
  const search = marked('?', url.search || fields).replaceAll('#', '%23');
  const location =
    url.slashes || (authority && SLASHED.includes(protocol))
      ? `//${authority}${marked('/', pathname)}`
      : (protocol === 'file:' ? '//' : authority) + pathname;
  return protocol + location + search + marked('#', url.hash);
}

/**
 * Not a class, for packages call it on objects of their own.
 * @constructor
 */
function Url() {
  const url = /** @type {Parts} */ (/** @type {unknown} */ (this));
  url.protocol = null;
  url.slashes = null;
  url.auth = null;
  url.host = null;
  url.port = null;
  url.hostname = null;
  url.hash = null;
  url.search = null;
  url.query = null;
  url.pathname = null;
  url.path = null;
  url.href = null;
}

let warnedOfPort = false;

/** @param {string} input */
function warnOfPort(input) {
  if (warnedOfPort) return;
  warnedOfPort = true;
  const message = `The URL ${input} is invalid. Future versions of Node.js will throw an error.`;
  require('../process/process').emitWarning(message, 'DeprecationWarning', 'DEP0170');
}

/**
 * Fills in all but the href.
 * @param {Parts} url
 * @param {string} input
 * @param {boolean} slashesDenoteHost
 */
function parseInto(url, input, slashesDenoteHost) {
  const [protocol, slashes, auth, host, port, hostname, pathname, search, hash, hasBadPort] =
    parseLegacy(input, slashesDenoteHost);
  if (hasBadPort) warnOfPort(input);
  url.protocol = protocol || null;
  url.slashes = slashes || null;
  url.auth = auth === undefined ? null : decodeURIComponent(auth);
  url.host = host ?? null;
  url.port = port ?? null;
  url.hostname = hostname ?? null;
  url.hash = hash || null;
  url.search = search || null;
  url.query = search ? search.slice(1) : null;
  url.pathname = pathname || null;
  url.path = pathname + search || null;
}

/** @typedef {Parts & typeof methods} LegacyUrl */

const blank = () => /** @type {LegacyUrl} */ (new Url());

/** @type {(base: Parts, reference: string | Parts) => Parts} */
const resolveParts = (base, reference) =>
  require('./legacy-resolve').resolveParts(base, toUrl(reference, false, true));

const methods = {
  /**
   * @this {Parts}
   * @param {string} input
   * @param {boolean} [parseQuery]
   * @param {boolean} [slashesDenoteHost]
   */
  parse(input, parseQuery, slashesDenoteHost) {
    validateString(input, 'url');
    parseInto(this, input, Boolean(slashesDenoteHost));
    this.href = formatParts(this);
    if (parseQuery) this.query = querystring().parse(this.query);
    return this;
  },

  /** @this {Parts} */
  format() {
    return formatParts(this);
  },

  /**
   * @this {Parts}
   * @param {string | Parts} reference
   */
  resolve(reference) {
    return formatParts(resolveParts(this, reference));
  },

  /**
   * @this {Parts}
   * @param {string | Parts} reference
   */
  resolveObject(reference) {
    const parts = resolveParts(this, reference);
    const url = toUrl(formatParts(parts), false, true);
    // Formatting gives every file URL its slashes.
    const bare = url.protocol === 'file:' && !parts.slashes;
    return Object.assign(url, bare && { slashes: null, host: null, hostname: null });
  },
};
Object.assign(Url.prototype, methods);

/**
 * @param {unknown} input
 * @param {boolean} [parseQuery]
 * @param {boolean} [slashesDenoteHost]
 * @returns {LegacyUrl}
 */
function toUrl(input, parseQuery, slashesDenoteHost) {
  if (input instanceof Url) return /** @type {LegacyUrl} */ (input);
  const url = blank();
  url.parse(/** @type {string} */ (input), parseQuery, slashesDenoteHost);
  return url;
}

/** @type {typeof toUrl} */
function parse(input, parseQuery, slashesDenoteHost) {
  require('../util/call-sites').warnOwnCode(
    '`url.parse()` behavior is not standardized and prone to errors that have security implications. Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.',
    'DEP0169',
  );
  return toUrl(input, parseQuery, slashesDenoteHost);
}

/** @typedef {{ auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean }} FormatOptions */

/**
 * @param {object} url
 * @param {FormatOptions} options
 */
function formatStandard(url, options) {
  validateObject(options, 'options');
  const { URL, recordOf } = require('./url-class');
  const copy = new URL(binding('url').href(recordOf(url)));
  if (!(options.auth ?? true)) Object.assign(copy, { username: '', password: '' });
  if (!(options.search ?? true)) copy.search = '';
  if (!(options.fragment ?? true)) copy.hash = '';
  if (!options.unicode || !copy.hostname) return copy.href;
  return binding('url').hrefAt(recordOf(copy), require('punycode').toUnicode(copy.hostname));
}

/**
 * @param {string | Parts} url
 * @param {FormatOptions} [options]
 */
function format(url, options) {
  if (typeof url === 'string') return formatParts(toUrl(url));
  if (typeof url !== 'object' || url === null) {
    throw require('../errors/errors').invalidArgType('urlObject', ['Object', 'string'], url);
  }
  const isStandard = 'searchParams' in url && require('./url-class').urls.has(url);
  return isStandard ? formatStandard(url, options || {}) : formatParts(url);
}

/** @type {(from: string, to: string) => string} */
const resolve = (from, to) => toUrl(from, false, true).resolve(to);

/** @type {(from: string, to: string) => string | Parts} */
const resolveObject = (from, to) => (from ? toUrl(from, false, true).resolveObject(to) : to);

module.exports = { Url, format, parse, resolve, resolveObject };
