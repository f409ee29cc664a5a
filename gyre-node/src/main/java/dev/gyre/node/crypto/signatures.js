'use strict';
// Signs and verifies, in one call or as a stream.

const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateFunction } = require('../errors/validate');
const { Writable } = require('../stream/stream');
const {
  algorithmOf,
  binary,
  callable,
  dataOf,
  encoded,
  nowOrLater,
  textOrBinary,
  toBuffer,
} = require('./inputs');
const { readKey } = require('./key-formats');

const hashes = binding('crypto');
const native = binding('crypto/keys');
const NONE = new Uint8Array(0);

/** @type {(value: any, name: string) => number | undefined} */
function integerOption(value, name) {
  if (value === undefined || (typeof value === 'number' && value === (value | 0))) return value;
  throw invalidArgValue(`options.${name}`, value);
}

/**
 * Returns the options that come with a key.
 * @param {any} key
 */
function optionsOf(key) {
  const { padding, saltLength, dsaEncoding = 'der', context = NONE } = Object(key);
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') {
    throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  }
  return {
    padding: integerOption(padding, 'padding'),
    saltLength: integerOption(saltLength, 'saltLength'),
    concatenated: dsaEncoding !== 'der',
    context: binary(context, 'options.context'),
  };
}

/** @param {unknown} key */
function privateKeyOf(key) {
  if (key) return readKey(key, 'private');
  throw coded(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
}

/** @type {(algorithm: string | null | undefined, data: unknown, key: unknown, callback: unknown) => Parameters<typeof native.sign>[2]} */
function signingOf(algorithm, data, key, callback) {
  const usual = algorithm === null || algorithm === undefined;
  if (callback !== undefined) validateFunction(callback, 'callback');
  return {
    algorithm: usual ? undefined : algorithmOf(algorithm, 'algorithm'),
    data: textOrBinary(data, 'data'),
    hashed: false,
    ...optionsOf(key),
  };
}

/** @type {(algorithm: string | null, data: unknown, key: unknown, callback?: unknown) => unknown} */
function sign(algorithm, data, key, callback) {
  const signing = signingOf(algorithm, data, key, callback);
  const handle = privateKeyOf(key);
  return nowOrLater((done) => native.sign(done, handle, signing), callback, toBuffer);
}

/** @type {(algorithm: string | null, data: unknown, key: unknown, signature: unknown, callback?: unknown) => unknown} */
function verify(algorithm, data, key, signature, callback) {
  const signing = signingOf(algorithm, data, key, callback);
  if (!ArrayBuffer.isView(signature)) {
    throw invalidArgType('signature', ['Buffer', 'TypedArray', 'DataView'], signature);
  }
  const handle = readKey(key, 'public');
  return nowOrLater((done) => native.verify(done, handle, signing, signature), callback, Boolean);
}

/** @type {(stream: Message, key: unknown) => Parameters<typeof native.sign>[2]} */
let finish;

/** What is to be signed or verified, which is hashed as it comes. */
class Message extends Writable {
  #algorithm;

  /** @type {Token<'MessageDigest'> | undefined} */
  #state;

  /**
   * @param {string} algorithm
   * @param {import('node:stream').WritableOptions} [options]
   */
  constructor(algorithm, options) {
    super(options);
    this.#algorithm = algorithmOf(algorithm, 'algorithm');
    this.#state = hashes.hash(this.#algorithm);
  }

  /** @type {(data: unknown, encoding?: string) => this} */
  update(data, encoding) {
    hashes.update(this.#unfinished(), dataOf(data, 'data', encoding));
    return this;
  }

  /**
   * @override
   * @type {import('node:stream').Writable['_write']}
   */
  _write(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  }

  #unfinished() {
    if (this.#state) return this.#state;
    throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  }

  static {
    finish = (stream, key) => {
      const options = optionsOf(key);
      const data = hashes.finish(stream.#unfinished());
      stream.#state = undefined;
      return { algorithm: stream.#algorithm, data, hashed: true, ...options };
    };
  }
}

class Sign extends Message {
  /** @type {(key: unknown, encoding?: string) => unknown} */
  sign(key, encoding) {
    const handle = privateKeyOf(key);
    return encoded(toBuffer(native.sign(undefined, handle, finish(this, key))), encoding);
  }
}

class Verify extends Message {
  /** @type {(key: unknown, signature: unknown, encoding?: string) => boolean} */
  verify(key, signature, encoding) {
    const bytes = textOrBinary(signature, 'signature', encoding);
    const handle = readKey(key, 'public');
    return native.verify(undefined, handle, finish(this, key), bytes);
  }
}

module.exports = {
  Sign: callable(Sign),
  Verify: callable(Verify),
  /** @param {ConstructorParameters<typeof Sign>} args */
  createSign: (...args) => new Sign(...args),
  /** @param {ConstructorParameters<typeof Verify>} args */
  createVerify: (...args) => new Verify(...args),
  sign,
  verify,
};
