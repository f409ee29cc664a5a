'use strict';
// Reads and writes public keys, though nothing signs or verifies with them. Packages such as
// jsonwebtoken need this to tell a public key from a shared secret, and refuse secrets without it.

const { Buffer } = require('../../buffer');
const { coded, invalidArgValue, notBuilt } = require('../errors');
const { validateObject, validateOneOf } = require('../validate');
const { textOrBinary } = require('./inputs');
const { KeyObject, PERMIT, materialOf } = require('./keys');

const PEM = /-----BEGIN ([A-Z ]+)-----([^]*?)-----END \1-----/;

class PublicKeyObject extends KeyObject {
  #algorithm;

  /**
   * @param {symbol} permit
   * @param {[algorithm: string, spki: ArrayBuffer]} key
   */
  constructor(permit, [algorithm, spki]) {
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
const FORMS = { 'PUBLIC KEY': 'spki', 'RSA PUBLIC KEY': 'pkcs1', CERTIFICATE: 'certificate' };

/**
 * @param {Buffer} text
 * @returns {[form: string | undefined, der: Buffer]}
 */
function readPem(text) {
  const [, label = '', body = ''] = PEM.exec(text.toString('latin1')) ?? [];
  if (label.endsWith('PRIVATE KEY')) throw notBuilt('Reading a private key');
  return [FORMS[label], Buffer.from(body, 'base64')];
}

/** @param {unknown} input */
function createPublicKey(input) {
  const { key = input, format = 'pem', type, encoding } = Object(input);
  if (key instanceof KeyObject) {
    const message = `Invalid key object type ${key.type}, expected private.`;
    throw coded(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
  }
  if (format === 'jwk') throw notBuilt('Reading a key from JWK');
  validateOneOf(format, 'options.format', ['pem', 'der']);
  if (format === 'der') validateOneOf(type, 'options.type', ['spki', 'pkcs1']);
  const bytes = textOrBinary(key, 'key', encoding);
  const [form, der] = format === 'der' ? [type, bytes] : readPem(bytes);
  const found = form && binding('crypto').readPublicKey(form, der);
  if (found) return new PublicKeyObject(PERMIT, found);
  throw coded(Error, 'ERR_OSSL_UNSUPPORTED', 'error:1E08010C:DECODER routines::unsupported');
}

module.exports = { createPublicKey };
