'use strict';
// Key agreement on a curve, with a bare number and a bare point for keys.

const { coded } = require('../errors/errors');
const { validateString } = require('../errors/validate');
const { callable, encoded, textOrBinary, toBuffer } = require('./inputs');

const native = binding('crypto/numbers');

/** @type {(curve: string, point: Uint8Array, format?: string) => Buffer} */
function convert(curve, point, format) {
  format ||= 'uncompressed';
  if (!['compressed', 'uncompressed', 'hybrid'].includes(format)) {
    throw coded(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
  }
  return toBuffer(native.convertPoint(curve, point, format));
}

/** @param {string} side */
const noKey = (side) =>
  Object.assign(new Error(`Failed to get ECDH ${side} key`), {
    code: 'ERR_CRYPTO_OPERATION_FAILED',
  });

class ECDH {
  #curve;

  /** @type {{ privateKey: Buffer, publicKey: Buffer } | undefined} */
  #pair;

  /**
   * What setPublicKey() was given, which may not belong to the private key.
   * @type {Buffer | undefined}
   */
  #point;

  /** @param {string} curve */
  constructor(curve) {
    validateString(curve, 'curve');
    this.#curve = native.curve(curve);
  }

  /** @type {(key: unknown, curve: string, inputEncoding?: string, outputEncoding?: string, format?: string) => unknown} */
  static convertKey(key, curve, inputEncoding, outputEncoding, format) {
    validateString(curve, 'curve');
    return encoded(convert(curve, textOrBinary(key, 'key', inputEncoding), format), outputEncoding);
  }

  /** @type {(encoding?: string, format?: string) => unknown} */
  generateKeys(encoding, format) {
    this.#use(undefined);
    return this.getPublicKey(encoding, format);
  }

  /** @type {(key: unknown, inputEncoding?: string, outputEncoding?: string) => unknown} */
  computeSecret(key, inputEncoding, outputEncoding) {
    const peer = textOrBinary(key, 'key', inputEncoding);
    if (!this.#pair || !this.#point?.equals(this.#pair.publicKey)) {
      throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    }
    const secret = native.ecSecret(this.#curve, this.#pair.privateKey, peer);
    return encoded(toBuffer(secret), outputEncoding);
  }

  /** @type {(encoding?: string, format?: string) => unknown} */
  getPublicKey(encoding, format) {
    if (!this.#point) throw noKey('public');
    return encoded(convert(this.#curve, this.#point, format), encoding);
  }

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    if (!this.#pair) throw noKey('private');
    return encoded(this.#pair.privateKey, encoding);
  }

  /** @type {(key: unknown, encoding?: string) => this} */
  setPublicKey(key, encoding) {
    this.#point = convert(this.#curve, textOrBinary(key, 'key', encoding));
    return this;
  }

  /** @type {(key: unknown, encoding?: string) => this} */
  setPrivateKey(key, encoding) {
    this.#use(textOrBinary(key, 'key', encoding));
    return this;
  }

  /** @param {Buffer | undefined} secret */
  #use(secret) {
    const { privateKey, publicKey } = native.ecPair(this.#curve, secret);
    this.#pair = { privateKey: toBuffer(privateKey), publicKey: toBuffer(publicKey) };
    this.#point = this.#pair.publicKey;
  }
}

module.exports = {
  ECDH: callable(ECDH),
  /** @param {string} curve */
  createECDH: (curve) => new ECDH(curve),
  getCurves: () => native.curves(),
};
