'use strict';
// Makes secret keys and key pairs.

const { coded, invalidArgValue } = require('../errors/errors');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../errors/validate');
const process = require('../process/process');
const { MAX_INT, algorithmOf, binary, incompatibleOptions, later } = require('./inputs');
const { createSecretKey, wrap } = require('./keys');
const { half } = require('./material');

const native = binding('crypto/keys');
const MAX_UINT = 2 ** 32 - 1;

/**
 * @typedef {import('./material').Handle} Handle
 * @typedef {import('./inputs').Work<Handle>} Work
 * @typedef {Record<string, any>} Options
 */

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @param {string} type */
const unsupported = (type) => invalidArgValue('type', type, 'must be a supported key type');

/** @type {(type: string, options: { length: number }) => import('./inputs').Work<ArrayBuffer>} */
function secretWork(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  const { length } = options;
  if (type === 'aes') validateOneOf(length, 'options.length', [128, 192, 256]);
  else if (type === 'hmac') validateInteger(length, 'options.length', 8, MAX_INT);
  else throw unsupported(type);
  return (done) => binding('crypto').random(done, length >> 3);
}

/** @type {(type: string, options: { length: number }) => object} */
const generateKeySync = (type, options) => createSecretKey(secretWork(type, options)(undefined));

/** @type {(type: string, options: { length: number }, callback: unknown) => void} */
const generateKey = (type, options, callback) =>
  later(secretWork(type, options), callback, createSecretKey);

/** @type {(options: Options, name: string, max: number, usual?: number) => number} */
function count(options, name, max, usual) {
  const value = usual === undefined ? options[name] : (options[name] ?? usual);
  validateInteger(value, `options.${name}`, 0, max);
  return value;
}

/** @type {(options: Options, older: string, what: string) => number | undefined} */
function hashOption(options, older, what) {
  const newer = `${older}Algorithm`;
  const { [older]: olderName, [newer]: name = olderName } = options;
  if (options[newer] !== undefined) validateString(name, `options.${newer}`);
  if (olderName !== undefined) {
    const message = `"options.${older}" is deprecated, use "options.${newer}" instead.`;
    process.emitWarning(message, 'DeprecationWarning', 'DEP0154');
    validateString(olderName, `options.${older}`);
    if (olderName !== name) throw invalidArgValue(`options.${older}`, olderName);
  }
  const unknown = () => coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid ${what}: ${name}`);
  return name === undefined ? undefined : algorithmOf(name, newer, unknown);
}

/** @param {Options} options */
function pssLimits(options) {
  if (options.saltLength !== undefined) count(options, 'saltLength', MAX_INT);
  const givenHash = hashOption(options, 'hash', 'digest');
  const maskHash = hashOption(options, 'mgf1Hash', 'MGF1 digest');
  if ((givenHash ?? maskHash ?? options.saltLength) === undefined) return undefined;
  const hash = givenHash ?? algorithmOf('sha1', 'hash');
  const saltLength = options.saltLength ?? binding('crypto').size(hash);
  return { hash, maskHash: maskHash ?? hash, saltLength };
}

/** @type {(options: Options, pss: boolean) => Work} */
function rsaWork(options, pss) {
  const bits = Math.min(count(options, 'modulusLength', MAX_UINT), MAX_INT);
  const exponent = count(options, 'publicExponent', MAX_UINT, 65537);
  const limits = pss ? pssLimits(options) : undefined;
  return (done) => native.generateRsa(done, bits, exponent, pss, limits);
}

/** @type {Record<string, (options: Options) => Work>} */
const PAIRS = {
  rsa: (options) => rsaWork(options, false),
  'rsa-pss': (options) => rsaWork(options, true),

  dsa(options) {
    const bits = count(options, 'modulusLength', MAX_UINT);
    const divisorBits = count(options, 'divisorLength', MAX_INT, 224);
    return (done) => native.generateDsa(done, bits, divisorBits);
  },

  ec({ namedCurve, paramEncoding }) {
    validateString(namedCurve, 'options.namedCurve');
    if (isGiven(paramEncoding) && paramEncoding !== 'named' && paramEncoding !== 'explicit') {
      throw invalidArgValue('options.paramEncoding', paramEncoding);
    }
    return (done) => native.generateEc(done, namedCurve, paramEncoding === 'explicit');
  },

  dh(options) {
    const [source, ...others] = ['group', 'prime', 'primeLength'].filter((name) =>
      isGiven(options[name]),
    );
    if (!source) {
      const message = 'At least one of the group, prime, or primeLength options is required';
      throw coded(TypeError, 'ERR_MISSING_OPTION', message);
    }
    if (source === 'group' && isGiven(options.generator)) others.push('generator');
    if (others.length > 0) throw incompatibleOptions(source, others[0]);
    /** @type {Uint8Array | ArrayBuffer | undefined} */
    let prime;
    if (source === 'prime') prime = binary(options.prime, 'options.prime');
    if (source === 'group') {
      validateString(options.group, 'options.group');
      prime = binding('crypto/numbers').groupPrime(options.group);
    }
    const bits = count(options, 'primeLength', MAX_INT, 0);
    const generator = count(options, 'generator', MAX_INT, 2);
    return (done) => native.generateDh(done, prime, bits, generator);
  },
};

/** @type {(type: string, options: Options | undefined, side: 'public' | 'private') => (handle: Handle) => unknown} */
function writerFor(type, options, side) {
  const encoding = options?.[`${side}KeyEncoding`];
  const name = `options.${side}KeyEncoding`;
  if (!isGiven(encoding)) return (handle) => wrap(half(handle));
  if (typeof encoding !== 'object') throw invalidArgValue(name, encoding);
  return require('./key-formats').writerFor(encoding, type, side, name);
}

/** @type {(type: string, options: any) => [Work, (handle: Handle) => unknown[]]} */
function pairWork(type, options) {
  validateString(type, 'type');
  const writePublic = writerFor(type, options, 'public');
  const writePrivate = writerFor(type, options, 'private');
  const takesOptions = Object.hasOwn(PAIRS, type);
  if (takesOptions || options !== undefined) validateObject(options, 'options');
  if (!takesOptions && !native.isRaw(type)) throw unsupported(type);
  return [
    takesOptions ? PAIRS[type](options) : (done) => native.generateRaw(done, type),
    (handle) => [writePublic(native.toPublic(handle)), writePrivate(handle)],
  ];
}

/** @type {(type: string, options?: Options) => object} */
function generateKeyPairSync(type, options) {
  const [work, write] = pairWork(type, options);
  const [publicKey, privateKey] = write(work(undefined));
  return { publicKey, privateKey };
}

/** @type {(type: string, options: any, callback?: any) => void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const [work, write] = pairWork(type, options);
  work((error, handle) => {
    let pair;
    try {
      if (error) throw error;
      pair = write(handle);
    } catch (failure) {
      return callback(failure);
    }
    callback(null, ...pair);
  });
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  /** @type {(type: string, options?: Options) => Promise<object>} */
  value: (type, options) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, publicKey: unknown, privateKey: unknown) => void} */
      const settle = (error, publicKey, privateKey) =>
        error ? reject(error) : resolve({ publicKey, privateKey });
      generateKeyPair(type, options, settle);
    }),
});

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
