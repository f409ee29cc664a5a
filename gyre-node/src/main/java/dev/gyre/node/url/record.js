'use strict';
// A URL's parts. Most URLs are already in their normal form, and a pattern takes those apart far
// more cheaply than the standard's state machine, which loads only for the rest.

/**
 * As the standard's record, but with the host always as text.
 * @typedef {Omit<import('whatwg-url').URLRecord, 'host'> & { host: string | null }} UrlRecord
 */

const parser = () => require('whatwg-url');

/** @type {Record<string, number | undefined>} */
const DEFAULT_PORTS = Object.assign(Object.create(null), {
  ftp: 21,
  http: 80,
  https: 443,
  ws: 80,
  wss: 443,
});

const NORMAL =
  /^(?:(https?|wss?):\/\/([a-z\d.-]+)(?::(\d{1,5}))?|file:\/\/(?=\/))(\/[\w!$%&'()*+,./:;=@~-]*)?(?:\?([\w!$%&()*+,./:;=?@[\]~-]*))?(?:#([\w!$%&'()*+,./:;=?@~-]*))?$/;
/** A host that is not Punycode, and is either a name or a plain IPv4 address. */
const PLAIN_HOST =
  /^(?!.*xn--)(?:(?:.*\.)?[a-z][^.]*|(?:(?:25[0-5]|(?:2[0-4]|1\d|[1-9])?\d)\.){3}(?:25[0-5]|(?:2[0-4]|1\d|[1-9])?\d))$/;

/** @param {string} segment */
const mayBeDots = (segment) =>
  segment === '.' || segment === '..' || segment.includes('%2e') || segment.includes('%2E');

/**
 * @param {string} input
 * @returns {UrlRecord | undefined}
 */
function parseNormal(input) {
  const match = NORMAL.exec(input);
  if (match === null) return undefined;
  const [, scheme = 'file', host = '', digits, pathname = '/', query = null, fragment = null] =
    match;
  const path = pathname.slice(1).split('/');
  if ((host !== '' && !PLAIN_HOST.test(host)) || Number(digits) > 65535 || path.some(mayBeDots))
    return undefined;
  const port =
    digits === undefined || Number(digits) === DEFAULT_PORTS[scheme] ? null : Number(digits);
  return { scheme, username: '', password: '', host, port, path, query, fragment };
}

/** @param {import('whatwg-url').URLRecord} record */
function withTextHost(record) {
  if (record.host !== null) record.host = parser().serializeHost(record.host);
  return /** @type {UrlRecord} */ (record);
}

/**
 * @param {string} input
 * @param {UrlRecord} [base]
 */
function parseRecord(input, base) {
  const isRooted = base && input[0] === '/' && input[1] !== '/' && base.scheme in DEFAULT_PORTS;
  const normal = parseNormal(isRooted && !hasCredentials(base) ? originOf(base) + input : input);
  if (normal) return normal;
  const record = parser().basicURLParse(input.toWellFormed(), { baseURL: base });
  return record === null ? undefined : withTextHost(record);
}

/**
 * Replaces one part, unless the new text is not valid there.
 * @param {UrlRecord} record
 * @param {string} input
 * @param {import('whatwg-url').StateOverride} stateOverride
 */
function reparse(record, input, stateOverride) {
  parser().basicURLParse(input.toWellFormed(), { url: record, stateOverride });
  withTextHost(record);
}

/** @param {UrlRecord} record */
const hasCredentials = ({ username, password }) => username !== '' || password !== '';

/** @param {UrlRecord} record */
const hostOf = ({ host, port }) => (host ?? '') + (port === null ? '' : `:${port}`);

/** @param {UrlRecord} record */
function pathOf({ path }) {
  if (typeof path === 'string') return path;
  return path.length === 0 ? '' : `/${path.join('/')}`;
}

/**
 * @param {UrlRecord} record
 * @returns {string}
 */
function originOf(record) {
  if (record.scheme in DEFAULT_PORTS) return `${record.scheme}://${hostOf(record)}`;
  return record.scheme === 'blob' ? parser().serializeURLOrigin(record) : 'null';
}

/** @param {UrlRecord} record */
function hrefOf(record) {
  if (record.host === null || hasCredentials(record)) return parser().serializeURL(record);
  const query = record.query === null ? '' : `?${record.query}`;
  const fragment = record.fragment === null ? '' : `#${record.fragment}`;
  return `${record.scheme}://${hostOf(record)}${pathOf(record)}${query}${fragment}`;
}

module.exports = { hostOf, hrefOf, originOf, parseRecord, pathOf, reparse };
