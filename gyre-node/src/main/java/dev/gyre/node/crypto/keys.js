'use strict';
// Secret keys, and those derived from a password or another key.

const { links } = require('../lazy/lazy');
const { Buffer, kMaxLength } = require('../buffer/buffer');
const {
  coded,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  outOfRange,
} = require('../errors/errors');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../errors/validate');
const { hiddenState } = require('../web/interface');
const { algorithmOf, answering, textOrBinary, toBuffer } = require('./inputs');

const native = binding('crypto');
const PERMIT = Symbol('permit');
const MAX_INT = 2 ** 31 - 1;

/** @type {import('../web/interface').HiddenState<{ type: string, bytes: Buffer }>} */
const keys = hiddenState('KeyObject');

class KeyObject {
  /**
   * @param {symbol} permit
   * @param {string} type
   * @param {Buffer} bytes
   */
  constructor(permit, type, bytes) {
    if (permit !== PERMIT) throw illegalConstructor();
    keys.attach(this, { type, bytes: Buffer.from(bytes) });
  }

  get type() {
    return keys.of(this).type;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  /** @param {unknown} other */
  equals(other) {
    if (!(other instanceof KeyObject)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return this.type === other.type && native.equal(keys.of(this).bytes, keys.of(other).bytes);
  }
}

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return keys.of(this).bytes.length;
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const { bytes } = keys.of(this);
    if (options.format !== 'jwk') return Buffer.from(bytes);
    return { kty: 'oct', k: bytes.toString('base64url') };
  }
}

/**
 * @param {unknown} key
 * @param {string} [encoding]
 */
const createSecretKey = (key, encoding) =>
  new SecretKeyObject(PERMIT, 'secret', textOrBinary(key, 'key', encoding));

/** @type {(type: string, options: { length: number }) => number} */
function sizeOfKey(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  if (type === 'aes') validateOneOf(options.length, 'options.length', [128, 192, 256]);
  else if (type === 'hmac') validateInteger(options.length, 'options.length', 8, MAX_INT);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  return options.length >> 3;
}

/** @type {(type: string, options: { length: number }) => KeyObject} */
const generateKeySync = (type, options) =>
  createSecretKey(native.random(undefined, sizeOfKey(type, options)));

/** @type {(type: string, options: { length: number }, callback: AnyFunction) => void} */
const generateKey = (type, options, callback) => {
  const size = sizeOfKey(type, options);
  validateFunction(callback, 'callback');
  native.random(answering(callback, createSecretKey), size);
};

/**
 * @param {unknown} key
 * @param {string} name
 * @param {string} [encoding]
 */
function secretOf(key, name, encoding) {
  if (!(key instanceof KeyObject)) return textOrBinary(key, name, encoding);
  if (key.type === 'secret') return keys.of(key).bytes;
  const message = `Invalid key object type ${key.type}, expected secret.`;
  throw coded(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/** @typedef {[algorithm: number, secret: Uint8Array, salt: Uint8Array, length: number]} Derivation */
/** @typedef {[password: unknown, salt: unknown, iterations: number, keylen: number, digest: string]} Pbkdf2 */

/** @type {(...args: Pbkdf2) => [...Derivation, number]} */
const pbkdf2Job = (password, salt, iterations, keylen, digest) => {
  const algorithm = algorithmOf(digest, 'digest');
  const secret = textOrBinary(password, 'password');
  const saltBytes = textOrBinary(salt, 'salt');
  validateInteger(iterations, 'iterations', 1, MAX_INT);
  validateInteger(keylen, 'keylen', 0, MAX_INT);
  return [algorithm, secret, saltBytes, keylen, iterations];
};

/** @param {Pbkdf2} args */
const pbkdf2Sync = (...args) => Buffer.from(native.pbkdf2(undefined, ...pbkdf2Job(...args)));

/** @type {(...args: [...Pbkdf2, callback: AnyFunction]) => void} */
const pbkdf2 = (password, salt, iterations, keylen, digest, callback) => {
  if (typeof digest === 'function') throw invalidArgType('digest', 'string', undefined);
  const job = pbkdf2Job(password, salt, iterations, keylen, digest);
  validateFunction(callback, 'callback');
  native.pbkdf2(answering(callback, toBuffer), ...job);
};

/** @typedef {[digest: string, key: unknown, salt: unknown, info: unknown, length: number]} Hkdf */

/** @type {(...args: Hkdf) => [...Derivation, Uint8Array]} */
const hkdfJob = (digest, key, salt, info, length) => {
  if (typeof digest !== 'string') throw invalidArgType('digest', 'string', digest);
  const secret = secretOf(key, 'ikm');
  const saltBytes = textOrBinary(salt, 'salt');
  const infoBytes = textOrBinary(info, 'info');
  validateInteger(length, 'length', 0, kMaxLength);
  if (infoBytes.length > 1024) {
    throw outOfRange('info', 'must not contain more than 1024 bytes', infoBytes.length);
  }
  const algorithm = algorithmOf(digest, 'digest');
  if (length > 255 * native.finish(native.hash(algorithm)).byteLength) {
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return [algorithm, secret, saltBytes, length, infoBytes];
};

/** @param {Hkdf} args */
const hkdfSync = (...args) => native.hkdf(undefined, ...hkdfJob(...args));

/** @type {(...args: [...Hkdf, callback: AnyFunction]) => void} */
const hkdf = (digest, key, salt, info, length, callback) => {
  const job = hkdfJob(digest, key, salt, info, length);
  validateFunction(callback, 'callback');
  native.hkdf(
    answering(callback, (bytes) => bytes),
    ...job,
  );
};

links.KeyObject = KeyObject;

module.exports = {
  KeyObject,
  PERMIT,
  createSecretKey,
  generateKey,
  generateKeySync,
  hkdf,
  hkdfSync,
  materialOf: keys.of,
  pbkdf2,
  pbkdf2Sync,
  secretOf,
};
