'use strict';
// Turns what programs pass to crypto into what its binding takes.

const { Buffer } = require('../buffer/buffer');
const { isArrayBuffer, viewOf } = require('../buffer/bytes');
const { validateString } = require('../errors/validate');

const { algorithms } = binding('crypto');
const errors = () => require('../errors/errors');

const BINARY = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
const ONLY_IN_NODE = ['blake2', 'ripemd', 'rmd160', 'shake', 'sm3', 'md5sha1'];

/** @param {string} name such as sha256, SHA-256, RSA-SHA256 or sha256WithRSAEncryption */
const bare = (name) =>
  ['-', '/', 'rsa', 'with', 'encryption'].reduce(
    (rest, noise) => rest.replaceAll(noise, ''),
    name.toLowerCase(),
  );
const bareNames = algorithms.map(bare);

/** @param {string} name */
const invalidDigest = (name) =>
  errors().coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);

/**
 * Returns the number that the binding knows an algorithm by.
 * @param {string} name
 * @param {string} argument
 * @param {(name: string) => Error} [unknown]
 */
function algorithmOf(name, argument, unknown = invalidDigest) {
  validateString(name, argument);
  const id = algorithms.includes(name) ? algorithms.indexOf(name) : bareNames.indexOf(bare(name));
  if (id >= 0) return id;
  const real = ONLY_IN_NODE.some((family) => bare(name).startsWith(family));
  throw real ? errors().notBuilt(`The hash ${name}`) : unknown(name);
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
 * @param {string} [encoding]
 */
function textOrBinary(value, name, encoding = 'utf8') {
  if (typeof value !== 'string') return binary(value, name, ['string', ...BINARY]);
  return Buffer.from(
    value,
    /** @type {BufferEncoding} */ (encoding === 'buffer' ? 'utf8' : encoding),
  );
}

/**
 * Adapts a Node-style callback to a job of the binding's.
 * @template T
 * @param {AnyFunction} callback
 * @param {(result: T) => unknown} convert
 * @returns {(error: Error | null, result: T) => void}
 */
const answering = (callback, convert) => (error, result) =>
  error ? callback(error) : callback(null, convert(result));

/** @param {ArrayBuffer} bytes */
const toBuffer = (bytes) => Buffer.from(bytes);

module.exports = { algorithmOf, answering, binary, textOrBinary, toBuffer };
