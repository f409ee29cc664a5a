'use strict';
// Cipheriv and Decipheriv.

const { normalizeEncoding, unknownEncoding } = require('../buffer/bytes');
const { coded, invalidArgValue } = require('../errors/errors');
const { validateString } = require('../errors/validate');
const process = require('../process/process');
const { takesIv, takesTag } = require('./cipher-info');
const { callable, dataOf, textOrBinary, toBuffer } = require('./inputs');
const { lazyTransform } = require('./lazy-transform');
const { secretOf } = require('./material');

const native = binding('crypto/cipher');
const AUTHENTICATED = ['GCM', 'CCM', 'OCB', 'POLY1305'];

/** @typedef {import('node:stream').TransformOptions & { authTagLength?: number }} Options */

/** @param {string} operation */
const invalidState = (operation) =>
  coded(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);

/** @param {string} message */
const invalidTag = (message) => coded(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);

/** @param {number} length */
const invalidTagLength = (length) => invalidTag(`Invalid authentication tag length: ${length}`);

const refused = () => new Error('Trying to add data in unsupported state');

/** @type {(options: any, name: string) => number | undefined} */
function lengthOption(options, name) {
  const value = options?.[name] ?? undefined;
  if (value === undefined || (typeof value === 'number' && value >>> 0 === value)) return value;
  throw invalidArgValue(`options.${name}`, value);
}

let warnedOfShortTag = false;

/** @type {(cipher: Cipher) => Buffer} */
let getTag;

/** @type {(cipher: Cipher, tag: Buffer) => void} */
let setTag;

class Cipher {
  #crypter;
  #info;
  #tagLength;
  #hasTag = false;
  #finished = false;

  /** The longest message that CCM can count. */
  #maxLength = Infinity;

  /**
   * The length that CCM was told.
   * @type {number | undefined}
   */
  #announced;

  /** @type {import('node:string_decoder').StringDecoder | undefined} */
  #decoder;

  /** @type {string | undefined} */
  #encoding;

  /**
   * @param {boolean} encrypts
   * @param {string} name
   * @param {unknown} key
   * @param {unknown} iv
   * @param {Options} [options]
   */
  constructor(encrypts, name, key, iv, options) {
    validateString(name, 'cipher');
    const secret = secretOf(key, 'key', options?.encoding);
    const nonce = textOrBinary(iv === null ? '' : iv, 'iv');
    let tagLength = lengthOption(options, 'authTagLength');
    const info = native.info(name);
    if (!takesIv(info, nonce.length)) {
      throw coded(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (info.mode === 'POLY1305') tagLength ??= 16;
    if (!AUTHENTICATED.includes(info.mode)) tagLength = undefined;
    else if (tagLength === undefined) {
      if (info.mode !== 'GCM') throw invalidTag(`authTagLength required for ${name}`);
    } else if (!takesTag(info, tagLength)) throw invalidTagLength(tagLength);
    if (secret.length !== info.keyLength) {
      throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    }
    if (info.mode === 'CCM') this.#maxLength = 256 ** (15 - nonce.length) - 1;
    this.#info = info;
    this.#tagLength = tagLength;
    this.#crypter = native.start(name, encrypts, secret, nonce, tagLength ?? 0);
    this._options = options;
  }

  /** @type {(data: unknown, inputEncoding?: string, outputEncoding?: string) => Buffer | string} */
  update(data, inputEncoding, outputEncoding) {
    const input = dataOf(data, 'data', inputEncoding);
    const decoder = this.#decoderFor(outputEncoding);
    this.#checkLength(input.byteLength);
    if (this.#finished || (this.#announced ?? input.byteLength) !== input.byteLength)
      throw refused();
    const output = toBuffer(native.update(this.#crypter, input));
    return decoder ? decoder.write(output) : output;
  }

  /** @param {string} [outputEncoding] */
  final(outputEncoding) {
    if (this.#finished) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.#finished = true;
    const output = toBuffer(native.finish(this.#crypter));
    const decoder = this.#decoderFor(outputEncoding);
    return decoder ? decoder.end(output) : output;
  }

  /** @param {unknown} [padded] */
  setAutoPadding(padded) {
    if (this.#finished) throw invalidState('setAutoPadding');
    native.pad(this.#crypter, Boolean(padded));
    return this;
  }

  /** @type {(data: unknown, options?: { encoding?: string }) => this} */
  setAAD(data, options) {
    const length = lengthOption(options, 'plaintextLength');
    const bytes = textOrBinary(data, 'aadbuf', options?.encoding);
    if (this.#info.mode === 'CCM') {
      if (length === undefined) {
        const message = 'options.plaintextLength required for CCM mode with AAD';
        throw coded(TypeError, 'ERR_MISSING_ARGS', message);
      }
      this.#checkLength(length);
      this.#announced = length;
    }
    if (this.#finished || !native.associate(this.#crypter, bytes)) throw invalidState('setAAD');
    return this;
  }

  /** @type {import('node:stream').Transform['_transform']} */
  _transform(chunk, encoding, done) {
    this.#answer(() => this.update(chunk, encoding), done);
  }

  /** @param {import('node:stream').TransformCallback} done */
  _flush(done) {
    this.#answer(() => this.final(), done);
  }

  /** @type {(work: () => unknown, done: import('node:stream').TransformCallback) => void} */
  #answer(work, done) {
    let output;
    try {
      output = work();
    } catch (error) {
      return done(/** @type {Error} */ (error));
    }
    done(null, output);
  }

  /** @param {number} length */
  #checkLength(length) {
    if (length <= this.#maxLength) return;
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
  }

  /** @param {string} [encoding] */
  #decoderFor(encoding) {
    if (!encoding || encoding === 'buffer') return undefined;
    const known = normalizeEncoding(encoding);
    if (!known) throw unknownEncoding(encoding);
    if ((this.#encoding ??= known) !== known) {
      throw coded(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
    }
    return (this.#decoder ??= new (require('node:string_decoder').StringDecoder)(known));
  }

  static {
    getTag = (cipher) => {
      const tag = cipher.#finished && native.tag(cipher.#crypter, cipher.#tagLength ?? 16);
      if (!tag) throw invalidState('getAuthTag');
      return toBuffer(tag);
    };

    setTag = (cipher, tag) => {
      if (!AUTHENTICATED.includes(cipher.#info.mode) || cipher.#finished || cipher.#hasTag) {
        throw invalidState('setAuthTag');
      }
      const { length } = tag;
      if (!takesTag(cipher.#info, length) || length !== (cipher.#tagLength ?? length)) {
        throw invalidTagLength(length);
      }
      if (cipher.#tagLength === undefined && length < 16 && !warnedOfShortTag) {
        warnedOfShortTag = true;
        process.emitWarning(
          'Using AES-GCM authentication tags of less than 128 bits without specifying the ' +
            'authTagLength option when initializing decryption is deprecated.',
          'DeprecationWarning',
          'DEP0182',
        );
      }
      cipher.#hasTag = true;
      native.expect(cipher.#crypter, tag);
    };
  }
}

lazyTransform(Cipher);

/** @typedef {[name: string, key: unknown, iv: unknown, options?: Options]} Arguments */

class Cipheriv extends Cipher {
  /** @param {Arguments} args */
  constructor(...args) {
    super(true, ...args);
  }

  getAuthTag() {
    return getTag(this);
  }
}

class Decipheriv extends Cipher {
  /** @param {Arguments} args */
  constructor(...args) {
    super(false, ...args);
  }

  /** @type {(tag: unknown, encoding?: string) => this} */
  setAuthTag(tag, encoding) {
    setTag(this, textOrBinary(tag, 'buffer', encoding));
    return this;
  }
}

module.exports = {
  Cipheriv: callable(Cipheriv),
  Decipheriv: callable(Decipheriv),
  /** @param {Arguments} args */
  createCipheriv: (...args) => new Cipheriv(...args),
  /** @param {Arguments} args */
  createDecipheriv: (...args) => new Decipheriv(...args),
};
