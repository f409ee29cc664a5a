'use strict';
// Keys that are derived from a password or from another key.

const { kMaxLength } = require('../buffer/buffer');
const { coded, invalidArgType, outOfRange } = require('../errors/errors');
const {
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../errors/validate');
const {
  MAX_INT,
  algorithmOf,
  incompatibleOptions,
  later,
  textOrBinary,
  toBuffer,
} = require('./inputs');

const native = binding('crypto');
const MAX_UINT = 2 ** 32 - 1;

/** @typedef {import('./inputs').Work<ArrayBuffer>} Work */

/** @type {(password: unknown, salt: unknown, iterations: number, keylen: number, digest: string) => Work} */
function pbkdf2Work(password, salt, iterations, keylen, digest) {
  validateString(digest, 'digest');
  const secret = textOrBinary(password, 'password');
  const saltBytes = textOrBinary(salt, 'salt');
  validateInteger(iterations, 'iterations', 1, MAX_INT);
  validateInteger(keylen, 'keylen', 0, MAX_INT);
  const algorithm = algorithmOf(digest, 'digest');
  return (done) => native.pbkdf2(done, algorithm, secret, saltBytes, keylen, iterations);
}

/** @param {Parameters<typeof pbkdf2Work>} args */
const pbkdf2Sync = (...args) => toBuffer(pbkdf2Work(...args)(undefined));

/** @type {(...args: [...Parameters<typeof pbkdf2Work>, callback: unknown]) => void} */
const pbkdf2 = (password, salt, iterations, keylen, digest, callback) => {
  if (typeof digest === 'function') throw invalidArgType('digest', 'string', undefined);
  later(pbkdf2Work(password, salt, iterations, keylen, digest), callback, toBuffer);
};

/** @type {(digest: string, key: unknown, salt: unknown, info: unknown, length: number) => Work} */
function hkdfWork(digest, key, salt, info, length) {
  validateString(digest, 'digest');
  const secret = require('./material').secretOf(key, 'ikm');
  const saltBytes = textOrBinary(salt, 'salt');
  const infoBytes = textOrBinary(info, 'info');
  validateInteger(length, 'length', 0, kMaxLength);
  if (infoBytes.length > 1024) {
    throw outOfRange('info', 'must not contain more than 1024 bytes', infoBytes.length);
  }
  const algorithm = algorithmOf(digest, 'digest');
  if (length > 255 * native.size(algorithm)) {
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return (done) => native.hkdf(done, algorithm, secret, saltBytes, length, infoBytes);
}

/** @param {Parameters<typeof hkdfWork>} args */
const hkdfSync = (...args) => hkdfWork(...args)(undefined);

/** @type {(...args: [...Parameters<typeof hkdfWork>, callback: unknown]) => void} */
const hkdf = (digest, key, salt, info, length, callback) =>
  later(hkdfWork(digest, key, salt, info, length), callback, (bytes) => bytes);

/**
 * Reads an option that has two names. Zero means the usual value.
 * @type {(options: Record<string, any>, short: string, long: string, usual: number) => number}
 */
function costOf(options, short, long, usual) {
  const { [short]: first, [long]: second } = options;
  if (first !== undefined && second !== undefined) throw incompatibleOptions(short, long);
  if (first === undefined && second === undefined) return usual;
  validateInteger(first ?? second, first === undefined ? long : short, 0, MAX_UINT);
  return (first ?? second) || usual;
}

/** @type {(password: unknown, salt: unknown, keylen: number, options?: Record<string, any>) => Work} */
function scryptWork(password, salt, keylen, options) {
  const secret = textOrBinary(password, 'password');
  const saltBytes = textOrBinary(salt, 'salt');
  validateInteger(keylen, 'keylen', 0, MAX_INT);
  options ||= {};
  const cost = costOf(options, 'N', 'cost', 16384);
  const blockSize = costOf(options, 'r', 'blockSize', 8);
  const parallelization = costOf(options, 'p', 'parallelization', 1);
  const { maxmem = 0 } = options;
  validateInteger(maxmem, 'maxmem', 0);
  /** @param {string} why */
  const invalid = (why) =>
    coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${why}`);
  if (cost < 2 || !Number.isInteger(Math.log2(cost))) throw invalid('');
  if (
    128 * blockSize * (cost + 2 + parallelization) > (maxmem || 32 << 20) ||
    cost >= Math.min(2 ** (16 * blockSize), MAX_INT) ||
    128 * blockSize * parallelization > MAX_INT
  ) {
    throw invalid(': error:030000AC:digital envelope routines::memory limit exceeded');
  }
  return (done) =>
    native.scrypt(done, secret, saltBytes, keylen, { cost, blockSize, parallelization });
}

/** @param {Parameters<typeof scryptWork>} args */
const scryptSync = (...args) => toBuffer(scryptWork(...args)(undefined));

/** @type {(password: unknown, salt: unknown, keylen: number, options: any, callback?: unknown) => void} */
const scrypt = (password, salt, keylen, options, callback) => {
  if (callback === undefined) [options, callback] = [undefined, options];
  later(scryptWork(password, salt, keylen, options), callback, toBuffer);
};

const ARGON2 = ['argon2d', 'argon2i', 'argon2id'];

/** @type {(algorithm: string, parameters: Record<string, any>) => Work} */
function argon2Work(algorithm, parameters) {
  validateString(algorithm, 'algorithm');
  validateOneOf(algorithm, 'algorithm', ARGON2);
  validateObject(parameters, 'parameters');
  const { parallelism, tagLength, memory, passes, secret = '', associatedData = '' } = parameters;
  const message = textOrBinary(parameters.message, 'parameters.message');
  const nonce = textOrBinary(parameters.nonce, 'parameters.nonce');
  validateInteger(nonce.length, 'parameters.nonce.byteLength', 8, MAX_UINT);
  validateInteger(parallelism, 'parameters.parallelism', 1, 2 ** 24 - 1);
  validateInteger(tagLength, 'parameters.tagLength', 4, MAX_UINT);
  validateInteger(memory, 'parameters.memory', 8 * parallelism, MAX_UINT);
  validateInteger(passes, 'parameters.passes', 1, MAX_UINT);
  const costs = {
    variant: ARGON2.indexOf(algorithm),
    parallelism,
    memory,
    passes,
    secret: textOrBinary(secret, 'parameters.secret'),
    associatedData: textOrBinary(associatedData, 'parameters.associatedData'),
  };
  return (done) => native.argon2(done, message, nonce, tagLength, costs);
}

/** @param {Parameters<typeof argon2Work>} args */
const argon2Sync = (...args) => toBuffer(argon2Work(...args)(undefined));

/** @type {(...args: [...Parameters<typeof argon2Work>, callback: unknown]) => void} */
const argon2 = (algorithm, parameters, callback) =>
  later(argon2Work(algorithm, parameters), callback, toBuffer);

module.exports = {
  argon2,
  argon2Sync,
  argon2Work,
  hkdf,
  hkdfSync,
  hkdfWork,
  pbkdf2,
  pbkdf2Sync,
  pbkdf2Work,
  scrypt,
  scryptSync,
};
