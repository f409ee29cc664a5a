'use strict';
// Turns what programs pass to crypto into what its bindings take, and their results back.

const { Buffer } = require('../buffer/buffer');
const { encodingId, isArrayBuffer, normalizeEncoding, viewOf } = require('../buffer/bytes');
const { validateFunction, validateString } = require('../errors/validate');

const { algorithms } = binding('crypto');
const { decode, encode } = binding('buffer');
const errors = () => require('../errors/errors');

const BINARY = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
const MAX_INT = 2 ** 31 - 1;

/** @param {string} name such as sha256, SHA-256, RSA-SHA256 or sha256WithRSAEncryption */
const bare = (name) =>
  ['id-rsassa-pkcs1-v1_5', 'ssl3', '-', '/', 'rsa', 'with', 'encryption'].reduce(
    (rest, noise) => rest.replaceAll(noise, ''),
    name.toLowerCase().replace('sha2-', 'sha'),
  );

const ALIASES = [
  ['dss1', 'sha1'],
  ['sha12', 'sha1'],
  ['ripemd', 'ripemd160'],
  ['rmd160', 'ripemd160'],
];

/** @type {Map<string, number> | undefined} */
let bareNames;

/** @param {string} name */
const invalidDigest = (name) =>
  errors().coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);

/**
 * Returns the number that the bindings know a hash by.
 * @param {string} name
 * @param {string} argument
 * @param {(name: string) => Error} [unknown]
 */
function algorithmOf(name, argument, unknown = invalidDigest) {
  validateString(name, argument);
  const exact = algorithms.indexOf(name);
  if (exact >= 0) return exact;
  bareNames ??= new Map(
    [...algorithms.map((each) => [each.replace('-', ''), each]), ...ALIASES].map(([alias, own]) => [
      alias,
      algorithms.indexOf(own),
    ]),
  );
  const id = bareNames.get(bare(name));
  if (id !== undefined) return id;
  throw bare(name) === 'md5sha1' ? errors().notBuilt(`The hash ${name}`) : unknown(name);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string[]} [expected]
 * @returns {Buffer}
 */
function binary(value, name, expected = BINARY) {
  if (ArrayBuffer.isView(value)) return viewOf(value);
  if (isArrayBuffer(value)) return Buffer.from(value);
  throw errors().invalidArgType(name, expected, value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {unknown} [encoding]
 */
function textOrBinary(value, name, encoding) {
  if (typeof value !== 'string') return binary(value, name, ['string', ...BINARY]);
  return Buffer.from(
    value,
    /** @type {BufferEncoding} */ (encoding === 'buffer' ? 'utf8' : encoding),
  );
}

/**
 * Returns what is given to an update().
 * @param {unknown} data
 * @param {string} name
 * @param {unknown} [encoding]
 */
function dataOf(data, name, encoding) {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== 'string') {
    throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  const known = normalizeEncoding(encoding);
  if (known === 'hex' && data.length % 2 !== 0) {
    const reason = `is invalid for data of length ${data.length}`;
    throw errors().invalidArgValue('encoding', encoding, reason);
  }
  return encode(encodingId(known), data);
}

/** @param {ArrayBuffer} bytes */
const toBuffer = (bytes) => Buffer.from(bytes);

/**
 * Returns text, or a copy of the bytes.
 * @param {Buffer | ArrayBuffer} bytes
 * @param {unknown} [encoding]
 */
function encoded(bytes, encoding) {
  const known = encoding ? normalizeEncoding(`${encoding}`) : undefined;
  if (known) return decode(encodingId(known), bytes, 0, bytes.byteLength);
  return Buffer.from(new Uint8Array(bytes));
}

/**
 * Adapts a Node-style callback to a job of a binding's.
 * @template T
 * @param {AnyFunction} callback
 * @param {(result: T) => unknown} convert
 * @returns {JobCallback<T>}
 */
const answering = (callback, convert) => (error, result) =>
  error ? callback(error) : callback(null, convert(result));

/**
 * A job of a binding's with all its arguments, which are checked. It runs at once or on the pool.
 * @template T
 * @typedef {(done: JobCallback<T> | undefined) => T} Work
 */

/**
 * Runs work on the pool.
 * @template T
 * @param {Work<T>} work
 * @param {unknown} callback
 * @param {(result: T) => unknown} convert
 */
function later(work, callback, convert) {
  validateFunction(callback, 'callback');
  work(answering(/** @type {AnyFunction} */ (callback), convert));
}

/**
 * Runs work on the pool if there is a callback, and otherwise at once.
 * @template T
 * @param {Work<T>} work
 * @param {unknown} callback
 * @param {(result: T) => unknown} convert
 */
const nowOrLater = (work, callback, convert) =>
  callback === undefined ? convert(work(undefined)) : later(work, callback, convert);

/** @type {(first: string, second: string) => Error} */
const incompatibleOptions = (first, second) =>
  errors().coded(
    TypeError,
    'ERR_INCOMPATIBLE_OPTION_PAIR',
    `Option "${first}" cannot be used in combination with option "${second}"`,
  );

/**
 * Lets a class be called without `new`, as crypto's older ones can.
 * @template {new (...args: any[]) => object} Class
 * @param {Class} type
 * @returns {Class}
 */
function callable(type) {
  const proxy = new Proxy(type, { apply: (_, __, args) => new type(...args) });
  type.prototype.constructor = proxy;
  return proxy;
}

module.exports = {
  MAX_INT,
  algorithmOf,
  answering,
  binary,
  callable,
  dataOf,
  encoded,
  incompatibleOptions,
  later,
  nowOrLater,
  textOrBinary,
  toBuffer,
};
