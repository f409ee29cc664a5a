'use strict';

const { Buffer } = require('../buffer/buffer');
const { invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateObject, validateOneOf } = require('../errors/validate');
const { links } = require('../lazy/lazy');
const { cloneable } = require('../messaging/cloneable');
const { textOrBinary } = require('./inputs');
const { cryptoKeys, half, keyObjects, materialIn, secret, wrongKeyType } = require('./material');

const pairs = () => binding('crypto/keys');
const formats = () => require('./key-formats');

/** @typedef {import('./material').Material} Material */

/**
 * Holds what is being wrapped, so that only this file can make a key.
 * @type {Material | undefined}
 */
let wrapping;

class KeyObject {
  /**
   * @param {string} type
   * @param {unknown} material
   */
  constructor(type, material) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    if (!wrapping || material !== wrapping) throw invalidArgType('handle', 'object', material);
    keyObjects.attach(this, wrapping);
    wrapping = undefined;
  }

  /** @param {unknown} key */
  static from(key) {
    if (!cryptoKeys.has(key)) throw invalidArgType('key', 'CryptoKey', key);
    return wrap(cryptoKeys.of(key).material);
  }

  get type() {
    return keyObjects.of(this).type;
  }

  /** @param {unknown} other */
  equals(other) {
    if (!keyObjects.has(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    const [a, b] = [keyObjects.of(this), keyObjects.of(other)];
    if (a.type !== b.type) return false;
    return a.handle && b.handle
      ? pairs().matches(a.handle, b.handle)
      : binding('crypto').equal(materialOf(this).bytes, materialOf(other).bytes);
  }

  /** @type {(algorithm: unknown, extractable: unknown, usages: unknown) => object} */
  toCryptoKey(algorithm, extractable, usages) {
    return require('./subtle/importing').adopt(keyObjects.of(this), algorithm, extractable, usages);
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, {
  value: 'KeyObject',
  configurable: true,
});

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return keyObjects.of(this).bytes?.length;
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const { bytes } = materialOf(this);
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

/** @param {unknown} key */
const halfOf = (key) => /** @type {import('./material').Half} */ (keyObjects.of(key));

class AsymmetricKeyObject extends KeyObject {
  /** @type {object | undefined} */
  #details;

  get asymmetricKeyType() {
    return pairs().type(halfOf(this).handle);
  }

  get asymmetricKeyDetails() {
    return (this.#details ??= pairs().details(halfOf(this).handle));
  }

  /** @param {unknown} options */
  export(options) {
    const { handle, type } = halfOf(this);
    return formats().writerFor(options, pairs().type(handle), type)(handle);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @type {(material: Material) => KeyObject} */
const wrap = (material) => new CLASSES[material.type](material.type, (wrapping = material));

/** @type {(key: unknown, encoding?: string) => KeyObject} */
const createSecretKey = (key, encoding) => wrap(secret(textOrBinary(key, 'key', encoding)));

/** @param {unknown} key */
function createPublicKey(key) {
  const given = materialIn(key) ?? materialIn(Object(key).key);
  if (given && given.type !== 'private') throw wrongKeyType(given.type, 'private');
  return wrap(half(pairs().toPublic(formats().readKey(key, 'public'))));
}

/** @param {unknown} key */
const createPrivateKey = (key) => wrap(half(formats().readKey(key, 'private', false)));

/**
 * Returns a copy of the bytes by which keys are compared.
 * @param {unknown} key a KeyObject or a CryptoKey
 */
function materialOf(key) {
  const { type, bytes, handle } = /** @type {Material} */ (materialIn(key));
  if (bytes) return { bytes: Buffer.from(bytes) };
  return { bytes: Buffer.from(formats().write(handle, type === 'public' ? 'spki' : 'pkcs8')) };
}

links.KeyObject = KeyObject;

cloneable('crypto/keys', {
  pack: (object) => (keyObjects.has(object) ? keyObjects.of(object) : undefined),
  unpack: wrap,
});

module.exports = {
  KeyObject,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  materialOf,
  wrap,
};
