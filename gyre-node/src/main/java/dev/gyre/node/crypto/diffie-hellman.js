'use strict';
// Key agreement modulo a prime, with bare numbers for keys.

const { Buffer } = require('../buffer/buffer');
const { coded } = require('../errors/errors');
const { validateInteger, validateString } = require('../errors/validate');
const { MAX_INT, callable, encoded, textOrBinary, toBuffer } = require('./inputs');

const native = binding('crypto/numbers');

/**
 * Returns a copy of a number, with no leading zeros.
 * @type {(value: unknown, name: string, encoding?: unknown) => Buffer}
 */
function numberOf(value, name, encoding) {
  const bytes = textOrBinary(value, name, encoding || undefined);
  const start = bytes.findIndex(Boolean);
  return Buffer.from(bytes.subarray(start < 0 ? bytes.length : start));
}

/** @type {(group: Group, side: 'public' | 'private', key: Buffer) => void} */
let setKey;

class Group {
  #prime;
  #generator;

  /** @type {{ public?: Buffer, private?: Buffer }} */
  #keys = {};

  /**
   * @param {Buffer} prime
   * @param {Buffer} generator
   */
  constructor(prime, generator) {
    this.#prime = prime;
    this.#generator = generator;
    const value = native.checkGroup(prime, generator);
    Object.defineProperty(this, 'verifyError', { value, enumerable: true });
  }

  /** @param {string} [encoding] */
  generateKeys(encoding) {
    const pair = native.dhPair(this.#prime, this.#generator, this.#keys.private);
    this.#keys = { public: toBuffer(pair.publicKey), private: toBuffer(pair.privateKey) };
    return this.getPublicKey(encoding);
  }

  /** @type {(key: unknown, inputEncoding?: string, outputEncoding?: string) => unknown} */
  computeSecret(key, inputEncoding, outputEncoding) {
    const peer = numberOf(key, 'key', inputEncoding);
    if (!this.#keys.private) {
      const message = 'Cannot compute shared secret without a private key';
      throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', message);
    }
    return encoded(
      toBuffer(native.dhSecret(this.#prime, this.#keys.private, peer)),
      outputEncoding,
    );
  }

  /** @param {string} [encoding] */
  getPrime(encoding) {
    return encoded(this.#prime, encoding);
  }

  /** @param {string} [encoding] */
  getGenerator(encoding) {
    return encoded(this.#generator, encoding);
  }

  /** @param {string} [encoding] */
  getPublicKey(encoding) {
    return encoded(this.#key('public'), encoding);
  }

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    return encoded(this.#key('private'), encoding);
  }

  /** @param {'public' | 'private'} side */
  #key(side) {
    if (this.#keys[side]) return this.#keys[side];
    const message = `No ${side} key - did you forget to generate one?`;
    throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', message);
  }

  static {
    setKey = (group, side, key) => void (group.#keys[side] = key);
  }
}

class DiffieHellmanGroup extends Group {
  /** @param {string} name */
  constructor(name) {
    validateString(name, 'name');
    super(toBuffer(native.groupPrime(name)), Buffer.of(2));
  }
}

class DiffieHellman extends Group {
  /**
   * @param {unknown} sizeOrKey
   * @param {unknown} [keyEncoding]
   * @param {unknown} [generator]
   * @param {unknown} [generatorEncoding]
   */
  constructor(sizeOrKey, keyEncoding, generator, generatorEncoding) {
    if (keyEncoding && keyEncoding !== 'buffer' && !Buffer.isEncoding(`${keyEncoding}`)) {
      [keyEncoding, generator, generatorEncoding] = [undefined, keyEncoding, generator];
    }
    if (typeof sizeOrKey === 'number') validateInteger(sizeOrKey, 'sizeOrKey', ~MAX_INT, MAX_INT);
    const given =
      typeof sizeOrKey === 'number' ? undefined : numberOf(sizeOrKey, 'sizeOrKey', keyEncoding);
    generator ||= 2;
    if (typeof generator === 'number') {
      validateInteger(generator, 'generator', ~MAX_INT, MAX_INT);
      [generator, generatorEncoding] = [
        Math.max(0, generator).toString(16).padStart(8, '0'),
        'hex',
      ];
    }
    const base = numberOf(generator, 'generator', generatorEncoding);
    const small = parseInt(base.toString('hex'), 16);
    super(given ?? toBuffer(native.newGroupPrime(Number(sizeOrKey), small)), base);
  }

  /** @type {(key: unknown, encoding?: string) => this} */
  setPublicKey(key, encoding) {
    setKey(this, 'public', numberOf(key, 'key', encoding));
    return this;
  }

  /** @type {(key: unknown, encoding?: string) => this} */
  setPrivateKey(key, encoding) {
    setKey(this, 'private', numberOf(key, 'key', encoding));
    return this;
  }
}

/** @param {string} name */
const getDiffieHellman = (name) => new DiffieHellmanGroup(name);

module.exports = {
  DiffieHellman: callable(DiffieHellman),
  DiffieHellmanGroup: callable(DiffieHellmanGroup),
  /** @param {ConstructorParameters<typeof DiffieHellman>} args */
  createDiffieHellman: (...args) => new DiffieHellman(...args),
  createDiffieHellmanGroup: getDiffieHellman,
  getDiffieHellman,
};
