'use strict';
// File URLs as paths. This loads no URL parser unless it is given a string.

const errors = () => require('../errors');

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
  const url = typeof input === 'string' ? new (require('./url').URL)(input) : input;
  if (!isURL(url)) throw errors().invalidArgType('path', ['string', 'URL'], input);
  if (url.protocol !== 'file:') {
    throw errors().coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  return url;
}

/** @param {URL} url */
function requireLocal(url) {
  if (url.hostname === '') return;
  const message = `File URL host must be "localhost" or empty on ${require('../../process').platform}`;
  throw errors().coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
}

/** @param {URL} url */
function toWindowsPath(url) {
  if (/%2f|%5c/i.test(url.pathname)) {
    throw invalidPath(url, 'must not include encoded \\ or / characters');
  }
  const path = decodeURIComponent(url.pathname.replaceAll('/', '\\'));
  if (url.hostname !== '') return `\\\\${require('./host').domainToUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw invalidPath(url, 'must be absolute');
  return path.slice(1);
}

/**
 * @param {string | URL} input
 * @param {{ windows?: boolean }} [options]
 */
function fileURLToPath(input, options = undefined) {
  const url = toFileURL(input);
  if (options?.windows) return toWindowsPath(url);
  requireLocal(url);
  if (url.pathname.includes('%2f') || url.pathname.includes('%2F')) {
    throw invalidPath(url, 'must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

module.exports = { fileURLToPath, isURL, requireLocal, toFileURL };
