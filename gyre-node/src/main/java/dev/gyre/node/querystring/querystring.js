'use strict';

const { decode: decodeLeniently, decodeBytes } = binding('url');

/**
 * @param {string} text
 * @param {boolean} [decodeSpaces]
 */
const unescapeBuffer = (text, decodeSpaces) =>
  require('../buffer/buffer').Buffer.from(
    decodeBytes(decodeSpaces ? text.replaceAll('+', ' ') : text),
  );

/** @param {unknown} text */
const unescape = (text) => decodeLeniently(`${text}`);

/**
 * Node takes whatever follows a surrogate for its other half.
 * @param {string} two
 */
const forcePair = (two) =>
  String.fromCharCode(0xd800 | (two.charCodeAt(0) & 0x3ff), 0xdc00 | (two.charCodeAt(1) & 0x3ff));

/** @param {unknown} value */
function escape(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  const paired = text.isWellFormed() ? text : text.replace(/[\ud800-\udfff]./gs, forcePair);
  if (paired.isWellFormed()) return encodeURIComponent(paired);
  throw require('../errors/errors').coded(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

/** @param {unknown} value */
function toText(value) {
  if (typeof value === 'string') return value;
  const shown = typeof value === 'bigint' || typeof value === 'boolean' || Number.isFinite(value);
  return shown ? `${value}` : '';
}

/**
 * @param {unknown} object
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ encodeURIComponent?: (text: string) => string }} [options]
 */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const custom = options?.encodeURIComponent;
  const encode = typeof custom === 'function' ? custom : querystring.escape;
  const fields = [];
  for (const [key, value] of Object.entries(object)) {
    const start = encode(key) + (equals || '=');
    for (const item of Array.isArray(value) ? value : [value])
      fields.push(start + encode(toText(item)));
  }
  return fields.join(separator || '&');
}

/**
 * @param {unknown} custom
 * @returns {(text: string) => string}
 */
function decoderFor(custom) {
  const decode = typeof custom === 'function' ? custom : querystring.unescape;
  if (decode === unescape) return (text) => decodeLeniently(text.replaceAll('+', ' '));
  return (text) => {
    const escaped = text.replaceAll('+', '%20');
    try {
      return escaped && decode(escaped);
    } catch {
      return decodeLeniently(escaped);
    }
  };
}

/**
 * @param {unknown} query
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options]
 */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  const limit =
    maxKeys > 0 && Number.isInteger(maxKeys) ? Math.min(maxKeys, query.length) : undefined;
  const decode = decoderFor(options?.decodeURIComponent);
  const [between, sign] = [String(separator || '&'), String(equals || '=')];
  for (const field of between === '' ? [query] : query.split(between, limit)) {
    if (field === '') continue;
    const at = field.indexOf(sign);
    const key = decode(at < 0 ? field : field.slice(0, at));
    const value = at < 0 ? '' : decode(field.slice(at + sign.length));
    const earlier = result[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = earlier === undefined ? value : [earlier, value];
  }
  return result;
}

const querystring = {
  unescapeBuffer,
  unescape,
  escape,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

module.exports = querystring;
