'use strict';
// Reads the keys of a pair. Packages such as jsonwebtoken need createPublicKey to
// tell a public key from a shared secret, and refuse secrets without it.

const { Buffer } = require('../buffer/buffer');
const { coded, invalidArgValue, notBuilt } = require('../errors/errors');
const { validateObject, validateOneOf } = require('../errors/validate');
const { textOrBinary } = require('./inputs');
const { KeyObject, PERMIT, createSecretKey, materialOf } = require('./keys');

const PEM = /-----BEGIN ([A-Z ]+)-----([^]*?)-----END \1-----/;

class PublicKeyObject extends KeyObject {
  #algorithm;

  /**
   * @param {symbol} permit
   * @param {{ algorithm: string, spki: ArrayBuffer }} key
   */
  constructor(permit, { algorithm, spki }) {
    super(permit, 'public', Buffer.from(spki));
    this.#algorithm = algorithm;
  }

  get asymmetricKeyType() {
    return this.#algorithm;
  }

  /** @param {{ format?: string, type?: string }} options */
  export(options) {
    validateObject(options, 'options');
    const { format, type } = options;
    if (format === 'jwk' || type === 'pkcs1') throw notBuilt('Exporting a key as JWK or PKCS #1');
    validateOneOf(format, 'options.format', ['pem', 'der']);
    if (type !== 'spki') throw invalidArgValue('options.type', type);
    const der = Buffer.from(materialOf(this).bytes);
    if (format === 'der') return der;
    const lines = der.toString('base64').replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN PUBLIC KEY-----\n${lines}-----END PUBLIC KEY-----\n`;
  }
}

/** @type {Record<string, string | undefined>} */
const FORMS = {
  'PUBLIC KEY': 'spki',
  'RSA PUBLIC KEY': 'pkcs1',
  CERTIFICATE: 'certificate',
  'PRIVATE KEY': 'pkcs8',
};

/**
 * @param {unknown} input a key in PEM, or options that have a key
 * @returns {[form: string, der: Buffer]} no bytes if there is no key
 */
function derOf(input) {
  const { key = input, format = 'pem', type, encoding } = Object(input);
  if (key instanceof KeyObject) {
    const message = `Invalid key object type ${key.type}, expected private.`;
    throw coded(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
  }
  if (format === 'jwk') throw notBuilt('Reading a key from JWK');
  validateOneOf(format, 'options.format', ['pem', 'der']);
  const bytes = textOrBinary(key, 'key', encoding);
  if (format === 'der') {
    validateOneOf(type, 'options.type', ['spki', 'pkcs1', 'pkcs8']);
    return [type, bytes];
  }
  const [, label = '', body = ''] = PEM.exec(bytes.toString('latin1')) ?? [];
  if (label !== '' && !FORMS[label]) throw notBuilt(`Reading a key labelled ${label}`);
  return [FORMS[label] ?? '', Buffer.from(body, 'base64')];
}

/** @param {unknown} input */
function createPublicKey(input) {
  const [form, der] = derOf(input);
  if (form === 'pkcs8') throw notBuilt('Deriving a public key from a private one');
  return new PublicKeyObject(PERMIT, binding('crypto').readPublicKey(form, der));
}

/** @param {unknown} input */
const readPrivateKey = (input) => derOf(input)[1];

/** @param {object} key */
function copyKey(key) {
  const { type, bytes } = materialOf(key);
  if (type === 'secret') return createSecretKey(bytes);
  return createPublicKey({ key: bytes, format: 'der', type: 'spki' });
}

module.exports = { copyKey, createPublicKey, readPrivateKey };
