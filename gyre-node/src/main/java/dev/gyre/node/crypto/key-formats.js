'use strict';
// Reads a key in any form that programs give, and writes one in the form that they ask for.

const { Buffer } = require('../buffer/buffer');
const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateObject } = require('../errors/validate');
const { textOrBinary } = require('./inputs');
const { materialIn, wrongKeyType } = require('./material');

const native = binding('crypto/keys');
const NONE = new Uint8Array(0);
const TYPES = { public: ['pkcs1', 'spki'], private: ['pkcs1', 'pkcs8', 'sec1'] };

/** @typedef {import('./material').Handle} Handle */

/** @param {unknown} value */
const isData = (value) =>
  typeof value === 'string' || ArrayBuffer.isView(value) || isArrayBuffer(value);

/** @type {(type: unknown, reason: string) => Error} */
const incompatible = (type, reason) =>
  coded(
    Error,
    'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS',
    `The selected key encoding ${type} ${reason}.`,
  );

/**
 * Where a public key is wanted, a private one will do.
 * @param {unknown} input
 * @param {'public' | 'private'} wanted
 * @param {boolean} [takesObjects] whether a KeyObject or a CryptoKey will do
 * @returns {Handle}
 */
function readKey(input, wanted, takesObjects = true) {
  const isOptions =
    typeof input === 'object' && input !== null && !isData(input) && !materialIn(input);
  /** @type {Record<string, any>} */
  const options = isOptions ? input : { key: input };
  const { key, format = 'pem', type, encoding, passphrase } = options;
  const material = takesObjects ? materialIn(key) : undefined;
  if (material?.type === 'private' || material?.type === wanted) return material.handle;
  if (material)
    throw wrongKeyType(material.type, wanted === 'private' ? wanted : 'private or public');
  if (format === 'jwk') {
    validateObject(key, 'key.key');
    return require('./jwk').fromJwk(key, wanted === 'private');
  }
  if (!isData(key)) {
    const forms = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'string'];
    if (takesObjects) forms.push('KeyObject', 'CryptoKey');
    throw invalidArgType(isOptions ? 'key.key' : 'key', forms, key);
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue('options.format', format);
  const fits = TYPES.private.includes(type) || TYPES[wanted].includes(type);
  if (!fits && (type !== undefined || format === 'der'))
    throw invalidArgValue('options.type', type);
  if (passphrase !== undefined && !isData(passphrase)) {
    throw invalidArgValue('options.passphrase', passphrase);
  }
  return native.read(
    textOrBinary(key, 'key', encoding),
    format === 'der' ? type : undefined,
    passphrase === undefined ? undefined : textOrBinary(passphrase, 'key.passphrase', encoding),
    wanted === 'private',
  );
}

/** @type {(handle: Handle, type: string) => ArrayBuffer} */
const write = (handle, type) => native.write(handle, { type, pem: false, passphrase: NONE });

/**
 * Checks how a key is to be written, and returns a function that writes it.
 * @param {any} options
 * @param {string} keyType
 * @param {'public' | 'private'} side
 * @param {string} [name] of the options, in errors
 * @returns {(handle: Handle) => unknown}
 */
function writerFor(options, keyType, side, name = 'options') {
  validateObject(options, name);
  const { format, type, encoding } = options;
  const { cipher, passphrase } =
    side === 'private' ? options : { cipher: null, passphrase: undefined };
  const encrypts = cipher !== undefined && cipher !== null;
  if (format === 'jwk') {
    if (encrypts || passphrase !== undefined)
      throw incompatible('jwk', 'does not support encryption');
    return (handle) => require('./jwk').toJwk(handle);
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if (!TYPES[side].includes(type)) throw invalidArgValue(`${name}.type`, type);
  if (type === 'pkcs1' && keyType !== 'rsa')
    throw incompatible(type, 'can only be used for RSA keys');
  if (type === 'sec1' && keyType !== 'ec') throw incompatible(type, 'can only be used for EC keys');
  if (encrypts ? typeof cipher !== 'string' : passphrase !== undefined) {
    throw invalidArgValue(`${name}.cipher`, cipher);
  }
  if (encrypts) {
    if (format === 'der' && type !== 'pkcs8')
      throw incompatible(type, 'does not support encryption');
    if (!isData(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
    binding('crypto/cipher').info(cipher);
  }
  const secret = encrypts ? Buffer.from(textOrBinary(passphrase, 'passphrase', encoding)) : NONE;
  return (handle) => {
    const pem = format === 'pem';
    const bytes = Buffer.from(native.write(handle, { type, pem, cipher, passphrase: secret }));
    return pem ? bytes.toString('latin1') : bytes;
  };
}

module.exports = { readKey, write, writerFor };
