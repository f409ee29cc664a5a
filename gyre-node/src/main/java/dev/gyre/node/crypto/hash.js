'use strict';

const { normalizeEncoding } = require('../buffer/bytes');
const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateInteger, validateString } = require('../errors/validate');
const { algorithmOf, dataOf, encoded } = require('./inputs');
const { lazyTransform } = require('./lazy-transform');

const native = binding('crypto');
const STATE = Symbol('state');

/**
 * @typedef {import('node:stream').TransformOptions & { outputLength?: number }} Options
 * @typedef {object} State
 * @property {Token<'MessageDigest'>} native
 * @property {number} id
 * @property {number} [length] of a SHAKE's output
 * @property {ArrayBuffer} [result]
 * @property {boolean} [taken]
 * @typedef {import('node:stream').Transform & { [STATE]: State }} Digester
 */

const finalized = () => coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

/** @param {State} state */
const resultOf = (state) => (state.result ??= native.finish(state.native, state.length));

const unsupported = () => new Error('Digest method not supported');

/** @type {ThisType<Digester> & object} */
const shared = {
  /**
   * @param {unknown} data
   * @param {unknown} [encoding]
   */
  update(data, encoding) {
    if (this[STATE].result) throw finalized();
    native.update(this[STATE].native, dataOf(data, 'data', encoding));
    return this;
  },

  /** @type {import('node:stream').Transform['_transform']} */
  _transform(chunk, encoding, done) {
    native.update(this[STATE].native, dataOf(chunk, 'data', encoding));
    done();
  },

  /** @param {import('node:stream').TransformCallback} done */
  _flush(done) {
    done(null, encoded(resultOf(this[STATE])));
  },
};

/**
 * @param {Function} Class
 * @param {ThisType<Digester> & object} methods
 */
function complete(Class, methods) {
  lazyTransform(Class);
  Object.assign(Class.prototype, shared, methods);
}

/**
 * @this {unknown}
 * @param {string | Digester} algorithm a name, or the hash to copy
 * @param {Options} [options]
 * @returns {unknown}
 */
function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return Reflect.construct(Hash, [algorithm, options]);
  const from = algorithm instanceof Hash ? /** @type {Digester} */ (algorithm)[STATE] : undefined;
  const id = from?.id ?? algorithmOf(/** @type {string} */ (algorithm), 'algorithm', unsupported);
  const length = lengthOf(id, options?.outputLength, 'options.outputLength');
  const state = { native: from ? native.copy(from.native) : native.hash(id), id, length };
  return Object.assign(this, { [STATE]: state, _options: options });
}

let warnedOfLength = false;

/**
 * Returns how much to take from a SHAKE. The other hashes have no length to choose.
 * @param {number} id
 * @param {number | undefined} length
 * @param {string} name
 */
function lengthOf(id, length, name) {
  const algorithm = native.algorithms[id];
  const extendable = algorithm.startsWith('shake');
  if (length === undefined) {
    if (extendable && !warnedOfLength && binding('process').flags['pending-deprecation']) {
      warnedOfLength = true;
      require('../process/process').emitWarning(
        'Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.',
        'DeprecationWarning',
        'DEP0198',
      );
    }
    return extendable ? native.size(id) : undefined;
  }
  validateInteger(length, name, 0, 2 ** 31 - 1);
  if (extendable) return length;
  if (length === native.size(id)) return undefined;
  const message = `Output length ${length} is invalid for ${algorithm}, which does not support XOF`;
  throw coded(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
}

complete(Hash, {
  /** @param {Options} [options] */
  copy(options) {
    if (this[STATE].result) throw finalized();
    return Reflect.construct(Hash, [this, options]);
  },

  /** @param {unknown} [encoding] */
  digest(encoding) {
    if (this[STATE].taken) throw finalized();
    const output = encoded(resultOf(this[STATE]), encoding);
    this[STATE].taken = true;
    return output;
  },
});

/**
 * @this {unknown}
 * @param {string} algorithm
 * @param {unknown} key
 * @param {Options} [options]
 * @returns {unknown}
 */
function Hmac(algorithm, key, options) {
  if (!(this instanceof Hmac)) return Reflect.construct(Hmac, [algorithm, key, options]);
  validateString(algorithm, 'hmac');
  const secret = require('./material').secretOf(key, 'key', options?.encoding);
  const id = algorithmOf(algorithm, 'hmac');
  return Object.assign(this, {
    [STATE]: { native: native.hmac(id, secret), id },
    _options: options,
  });
}

complete(Hmac, {
  /** @param {unknown} [encoding] */
  digest(encoding) {
    return encoded(this[STATE].result ? new ArrayBuffer(0) : resultOf(this[STATE]), encoding);
  },
});

/**
 * @param {string} algorithm
 * @param {unknown} data
 * @param {string | { outputEncoding?: string, outputLength?: number }} [options]
 */
function hash(algorithm, data, options = 'hex') {
  const unknown = () => new Error(`Digest method ${algorithm} is not supported`);
  const id = algorithmOf(algorithm, 'algorithm', unknown);
  const input = dataOf(data, 'input');
  if (
    typeof options !== 'string' &&
    (typeof options !== 'object' || options === null || Array.isArray(options))
  ) {
    throw invalidArgType('options', ['string', 'object'], options);
  }
  const { outputEncoding = 'hex', outputLength } =
    typeof options === 'string' ? { outputEncoding: options } : options;
  validateString(outputEncoding, 'outputEncoding');
  if (outputEncoding.toLowerCase() !== 'buffer' && !normalizeEncoding(outputEncoding)) {
    throw invalidArgValue('outputEncoding', outputEncoding);
  }
  const length = lengthOf(id, outputLength, 'outputLength');
  const state = native.hash(id);
  native.update(state, input);
  return encoded(native.finish(state, length), outputEncoding);
}

/** Returns the names of the hashes, with those that OpenSSL gives them in signatures. */
const getHashes = () =>
  native.algorithms
    .flatMap((name) => {
      if (name.startsWith('blake') || name.startsWith('shake')) return name;
      const short = `RSA-${name.toUpperCase().replace('512-', '512/')}`;
      if (name === 'ripemd160') return [name, short, 'ripemd', 'rmd160', `${name}WithRSA`];
      const isSha3 = name.startsWith('sha3-');
      return [
        name,
        short,
        isSha3 ? `id-rsassa-pkcs1-v1_5-with-${name}` : `${name}WithRSAEncryption`,
      ];
    })
    .concat('RSA-SHA1-2', 'ssl3-md5', 'ssl3-sha1')
    .sort();

/** @param {Digester} digester */
const progressOf = (digester) => ({ finished: digester[STATE].result !== undefined });

module.exports = { Hash, Hmac, getHashes, hash, progressOf };
