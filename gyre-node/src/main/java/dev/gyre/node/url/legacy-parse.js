'use strict';
// Takes a URL apart by the loose rules that Node had before the URL Standard.

const { escapeAscii } = require('./escape');

/** The protocols whose host, if they have one, follows two slashes. */
const SLASHED = ['http:', 'https:', 'ftp:', 'gopher:', 'file:', 'ws:', 'wss:'];
const MAX_HOSTNAME = 255;

/** @typedef {import('./legacy').Parts} Parts */

/**
 * Cuts text before the first match.
 * @param {string} text
 * @param {RegExp} pattern
 */
function cut(text, pattern) {
  const at = text.search(pattern);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

/** @param {string} text */
function trim(text) {
  /** @param {string} character */
  const isBlank = (character) => character <= ' ' || character === '\xa0' || character === '\ufeff';
  let [start, end] = [0, text.length];
  while (start < end && isBlank(text[start])) start++;
  while (start < end && isBlank(text[end - 1])) end--;
  return text.slice(start, end);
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
 * Refuses a name that could pass for another once it is in ASCII.
 * @param {string} name
 * @param {boolean} bracketed
 * @param {string} input
 */
function normalizeHostname(name, bracketed, input) {
  if (name === '' || name.length > MAX_HOSTNAME) return '';
  const ascii = bracketed ? name.toLowerCase() : binding('url').nameToAscii(name);
  if (ascii && !/[\0\s#%/<>?@\\^|]/.test(ascii) && (bracketed || !/[:[\]]/.test(ascii)))
    return ascii;
  throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input });
}

/**
 * Reads the user, host and port from the start of the text, and returns the rest.
 * @param {Parts} url
 * @param {string} text
 * @param {string} input
 */
function takeAuthority(url, text, input) {
  const [written, tail] = cut(text, /[/?#]/);
  const authority = written.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [host, stray] = cut(authority.slice(at + 1), /[ "%';<>\\^`{|}]/);
  const [withoutPort, port] = cut(host, /:\d*$/);
  const bracketed = withoutPort.startsWith('[') && withoutPort.endsWith(']');
  const [name, badPort] = bracketed ? [withoutPort, ''] : cut(withoutPort, /:/);
  if (badPort) warnOfPort(input);
  const hostname = normalizeHostname(name, bracketed, input);
  url.port = port.slice(1) || null;
  url.host = hostname + (url.port ? port : '');
  url.hostname = bracketed ? hostname.slice(1, -1) : hostname;
  const rest = badPort + stray + tail;
  return badPort || (bracketed && !rest.startsWith('/')) ? `/${rest}` : rest;
}

/**
 * Reads all that comes before the path, and returns the rest.
 * @param {Parts} url
 * @param {string} text
 * @param {string} input
 * @param {boolean} slashesDenoteHost
 */
function takeOrigin(url, text, input, slashesDenoteHost) {
  const protocol = /^[a-z\d.+-]+:/i.exec(text)?.[0] ?? '';
  const rest = text.slice(protocol.length);
  if (protocol) url.protocol = protocol.toLowerCase();
  if (url.protocol === 'javascript:') return rest;
  if (rest.startsWith('//') && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    return takeAuthority(url, rest.slice(2), input);
  }
  return protocol && !SLASHED.includes(protocol) ? takeAuthority(url, rest, input) : rest;
}

/**
 * Fills in all but the href.
 * @param {Parts} url
 * @param {string} input
 * @param {boolean} slashesDenoteHost
 */
function parseInto(url, input, slashesDenoteHost) {
  const [front, back] = cut(trim(input), /[?#]/);
  let rest = front.replaceAll('\\', '/') + back;
  // A bare path, as in a request's first line, is left as it is.
  if (slashesDenoteHost || front.includes('@') || !/^\/(?!\/\/)[^\s#]*$/.test(rest)) {
    rest = takeOrigin(url, rest, input, slashesDenoteHost);
    if (url.protocol !== 'javascript:') rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeAscii);
  }
  const [path, hash] = cut(rest, /#/);
  const [pathname, search] = cut(path, /\?/);
  url.hash = hash || null;
  url.search = search || null;
  url.query = search ? search.slice(1) : null;
  url.pathname = pathname || (url.hostname && SLASHED.includes(url.protocol ?? '') ? '/' : null);
  url.path = (url.pathname ?? '') + search || null;
}

module.exports = { SLASHED, parseInto };
