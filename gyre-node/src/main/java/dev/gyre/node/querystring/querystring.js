'use strict';

const { decode: decodeLeniently, decodeBytes } = binding('url');
const native = binding('querystring');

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

/** @param {unknown} value */
function escape(value) {
  const escaped = native.escape(typeof value === 'object' ? String(value) : `${value}`);
  if (escaped !== undefined) return escaped;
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
  const keys = Object.keys(object);
  let text = '';
  for (let k = 0; k < keys.length; k++) {
    const value = /** @type {Record<string, unknown>} */ (object)[keys[k]];
    const start = encode(keys[k]) + (equals || '=');
    const count = Array.isArray(value) ? value.length : 1;
    for (let i = 0; i < count; i++) {
      if (text !== '') text += separator || '&';
      text += start + encode(toText(Array.isArray(value) ? value[i] : value));
    }
  }
  return text;
}

/**
 * Returns undefined for the usual one.
 * @param {unknown} custom
 * @returns {((text: string) => unknown) | undefined}
 */
function decoderFor(custom) {
  const decode = typeof custom === 'function' ? custom : querystring.unescape;
  if (decode === unescape) return undefined;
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
  if (typeof query !== 'string') return Object.create(null);
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  const isLimited = maxKeys > 0 && maxKeys < query.length && Number.isInteger(maxKeys);
  return native.parse(
    query,
    separator ? String(separator) : '&',
    equals ? String(equals) : '=',
    isLimited ? maxKeys : query.length,
    decoderFor(options?.decodeURIComponent),
  );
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
