'use strict';
// Secret keys, and those derived from a password or another key.

const { Buffer, kMaxLength } = require('../../buffer');
const { coded, illegalConstructor, invalidArgType, outOfRange } = require('../errors');
const { validateFunction, validateInteger, validateObject, validateOneOf } = require('../validate');
const { algorithmOf, answering, textOrBinary } = require('./inputs');

const native = binding('crypto');
const PERMIT = Symbol('permit');
const MAX_INT = 2 ** 31 - 1;

class KeyObject {
  #secret;

  /**
   * @param {symbol} permit
   * @param {Buffer} secret
   */
  constructor(permit, secret) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#secret = Buffer.from(secret);
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return this.#secret.length;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    if (options.format !== 'jwk') return Buffer.from(this.#secret);
    return { kty: 'oct', k: this.#secret.toString('base64url') };
  }

  /** @param {unknown} other */
  equals(other) {
    if (!(other instanceof KeyObject)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return native.equal(this.#secret, other.#secret);
  }
}

/**
 * @param {unknown} key
 * @param {string} [encoding]
 */
const createSecretKey = (key, encoding) =>
  new KeyObject(PERMIT, textOrBinary(key, 'key', encoding));

/**
 * @param {unknown} key
 * @param {string} name
 * @param {string} [encoding]
 */
const secretOf = (key, name, encoding) =>
  textOrBinary(key instanceof KeyObject ? key.export() : key, name, encoding);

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
const pbkdf2Sync = (...args) => Buffer.from(native.pbkdf2(...pbkdf2Job(...args)));

/** @type {(...args: [...Pbkdf2, callback: AnyFunction]) => void} */
const pbkdf2 = (password, salt, iterations, keylen, digest, callback) => {
  if (typeof digest === 'function') throw invalidArgType('digest', 'string', undefined);
  const job = pbkdf2Job(password, salt, iterations, keylen, digest);
  validateFunction(callback, 'callback');
  native.pbkdf2(...job, answering(callback, Buffer.from));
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
const hkdfSync = (...args) => native.hkdf(...hkdfJob(...args));

/** @type {(...args: [...Hkdf, callback: AnyFunction]) => void} */
const hkdf = (digest, key, salt, info, length, callback) => {
  const job = hkdfJob(digest, key, salt, info, length);
  validateFunction(callback, 'callback');
  native.hkdf(
    ...job,
    answering(callback, (bytes) => bytes),
  );
};

module.exports = { KeyObject, createSecretKey, hkdf, hkdfSync, pbkdf2, pbkdf2Sync, secretOf };
