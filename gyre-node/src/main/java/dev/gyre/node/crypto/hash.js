'use strict';
// Hash and Hmac. They are transform streams, but most programs only call update() and digest(), so
// the stream's state is made when it is first touched.

const { Buffer } = require('../buffer/buffer');
const { normalizeEncoding } = require('../buffer/bytes');
const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { Transform } = require('../stream/stream');
const { validateInteger, validateString } = require('../errors/validate');
const { algorithmOf } = require('./inputs');

const native = binding('crypto');
const STATE = Symbol('state');

/**
 * @typedef {import('node:stream').TransformOptions & { outputLength?: number }} Options
 * @typedef {{ native: Token<'Digest'>, options?: Options, result?: Buffer, taken?: boolean }} State
 * @typedef {import('node:stream').Transform & { [STATE]: State }} Digester
 */

const finalized = () => coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

/**
 * @param {unknown} data
 * @param {string} name
 * @param {unknown} [encoding]
 */
function dataOf(data, name, encoding) {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== 'string') {
    throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  const known = normalizeEncoding(encoding);
  if (known === 'hex' && data.length % 2 !== 0) {
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return Buffer.from(data, known);
}

/**
 * @param {Buffer} bytes
 * @param {unknown} encoding
 */
function encoded(bytes, encoding) {
  const known = encoding ? normalizeEncoding(`${encoding}`) : undefined;
  return known ? bytes.toString(known) : Buffer.from(bytes);
}

/** @param {State} state */
const resultOf = (state) => (state.result ??= Buffer.from(native.finish(state.native)));

/** @type {ThisType<Digester> & object} */
const shared = {
  __proto__: Transform.prototype,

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
    done(null, Buffer.from(resultOf(this[STATE])));
  },
};

for (const name of ['_readableState', '_writableState']) {
  Object.defineProperty(shared, name, {
    /** @this {Digester} */
    get() {
      Reflect.apply(Transform, this, [{ ...this[STATE].options, decodeStrings: false }]);
      return Reflect.get(this, name);
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  });
}

/**
 * @param {Function} Class
 * @param {ThisType<Digester> & object} methods
 */
function complete(Class, methods) {
  Object.setPrototypeOf(Class, Transform);
  Object.assign(Object.setPrototypeOf(Class.prototype, shared), methods);
}

/**
 * @this {unknown}
 * @param {string | Digester} algorithm a name, or the hash to copy
 * @param {Options} [options]
 * @returns {unknown}
 */
function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return Reflect.construct(Hash, [algorithm, options]);
  const unknown = () => new Error('Digest method not supported');
  const state =
    algorithm instanceof Hash
      ? native.copy(/** @type {Digester} */ (algorithm)[STATE].native)
      : native.hash(algorithmOf(/** @type {string} */ (algorithm), 'algorithm', unknown));
  if (options?.outputLength !== undefined) checkLength(state, options.outputLength);
  return Object.assign(this, { [STATE]: { native: state, options } });
}

/**
 * No algorithm here has a length to choose.
 * @param {Token<'Digest'>} state
 * @param {number} length
 */
function checkLength(state, length) {
  validateInteger(length, 'options.outputLength', 0, 2 ** 32 - 1);
  if (length === native.finish(native.copy(state)).byteLength) return;
  const code = 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH';
  throw coded(Error, code, `Output length ${length} is invalid for a digest that is not an XOF`);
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
  const secret = require('./keys').secretOf(key, 'key', options?.encoding);
  const state = native.hmac(algorithmOf(algorithm, 'hmac'), secret);
  return Object.assign(this, { [STATE]: { native: state, options } });
}

complete(Hmac, {
  /** @param {unknown} [encoding] */
  digest(encoding) {
    return encoded(this[STATE].result ? Buffer.alloc(0) : resultOf(this[STATE]), encoding);
  },
});

/**
 * @param {string} algorithm
 * @param {unknown} data
 * @param {string | { outputEncoding?: string, outputLength?: number }} [options]
 */
function hash(algorithm, data, options = 'hex') {
  const unknown = () => new Error(`Digest method ${algorithm} is not supported`);
  const state = native.hash(algorithmOf(algorithm, 'algorithm', unknown));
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
  if (outputLength !== undefined) checkLength(state, outputLength);
  native.update(state, input);
  return encoded(Buffer.from(native.finish(state)), outputEncoding);
}

/** @param {Digester} digester */
const progressOf = (digester) => ({ finished: digester[STATE].result !== undefined });

module.exports = { Hash, Hmac, hash, progressOf };
