'use strict';
// File URLs as paths. This loads no URL parser unless it is given a string.

const errors = () => require('../errors/errors');

/**
 * Accepts the URL class of any library, but not the result of the legacy url.parse.
 * @param {unknown} value
 * @returns {value is URL}
 */
function isURL(value) {
  const url = /** @type {Record<string, unknown> | undefined} */ (value);
  return Boolean(url?.href && url.protocol && url.auth === undefined && url.path === undefined);
}

/**
 * @param {URL} url
 * @param {string} reason
 */
const invalidPath = (url, reason) =>
  errors().coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${reason}`, { input: url });

/**
 * Returns the URL, which must be of the file scheme.
 * @param {string | URL} input
 * @returns {URL}
 */
function toFileURL(input) {
  const url = typeof input === 'string' ? new (require('./url-class').URL)(input) : input;
  if (!isURL(url)) throw errors().invalidArgType('path', ['string', 'URL'], input);
  if (url.protocol !== 'file:') {
    throw errors().coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  return url;
}

/**
 * Returns the path, still percent-encoded.
 * @param {URL} url
 */
function toPosixPath(url) {
  if (url.hostname === '') return url.pathname;
  const message = `File URL host must be "localhost" or empty on ${require('../process/process').platform}`;
  throw errors().coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
}

/**
 * Returns the path, still percent-encoded.
 * @param {URL} url
 */
function toWindowsPath(url) {
  const path = url.pathname.replaceAll('/', '\\');
  if (url.hostname !== '') return `\\\\${require('./host').domainToUnicode(url.hostname)}${path}`;
  if (path[2] !== ':' || path[1].toLowerCase() === path[1].toUpperCase())
    throw invalidPath(url, 'must be absolute');
  return path.slice(1);
}

/**
 * @param {string | URL} input
 * @param {{ windows?: boolean }} [options]
 */
function fileURLToPath(input, options = undefined) {
  const url = toFileURL(input);
  const path = options?.windows ? toWindowsPath(url) : toPosixPath(url);
  const escapes = url.pathname.toLowerCase();
  if (escapes.includes('%2f') || (options?.windows && escapes.includes('%5c'))) {
    throw invalidPath(
      url,
      `must not include encoded ${options?.windows ? '\\ or ' : ''}/ characters`,
    );
  }
  return decodeURIComponent(path);
}

/**
 * @param {string | URL} input
 * @param {{ windows?: boolean }} [options]
 */
function fileURLToPathBuffer(input, options = undefined) {
  const url = toFileURL(input);
  const path = options?.windows ? toWindowsPath(url) : toPosixPath(url);
  return require('../buffer/buffer').Buffer.from(binding('url').decodeBytes(path));
}

/**
 * Splits a Windows path into its server, if it has one, and the rest, with forward slashes.
 * @param {string} path
 */
function splitWindowsPath(path) {
  if (!path.startsWith('\\\\')) {
    return ['', `/${require('../path/windows').resolve(path).replaceAll('\\', '/')}`];
  }
  const [server, ...rest] = path.slice(path.startsWith('\\\\?\\UNC\\') ? 8 : 2).split('\\');
  if (rest.length === 0) throw errors().invalidArgValue('path', path, 'Missing UNC resource path');
  if (server === '') throw errors().invalidArgValue('path', path, 'Empty UNC servername');
  return [server === '?' ? '' : server, `/${rest.join('/')}`];
}

/**
 * @param {string} path
 * @param {{ windows?: boolean }} [options]
 * @returns {URL}
 */
function pathToFileURL(path, options = undefined) {
  require('../errors/validate').validateString(path, 'path');
  const [server, absolute] = options?.windows
    ? splitWindowsPath(path)
    : ['', require('../path/path').resolve(path)];
  const isFolder = path.endsWith('/') || (options?.windows && path.endsWith('\\'));
  const full = isFolder && !absolute.endsWith('/') ? `${absolute}/` : absolute;
  const encoded = binding('url').encodeFileName(full);
  const url = /** @type {unknown} */ (
    new (require('./url-class').URL)(`file://${server}${encoded}`)
  );
  return /** @type {URL} */ (url);
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileURL };
