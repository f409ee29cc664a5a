'use strict';
// Sends or agrees on a secret with a key pair: RSA encryption, encapsulation and Diffie-Hellman.

const { coded, invalidArgValue } = require('../errors/errors');
const { validateFunction, validateInteger, validateObject } = require('../errors/validate');
const { RSA_PKCS1_OAEP_PADDING, RSA_PKCS1_PADDING } = require('./constants');
const { algorithmOf, binary, nowOrLater, textOrBinary, toBuffer } = require('./inputs');
const { readKey } = require('./key-formats');
const { keyObjects } = require('./material');

const native = binding('crypto/keys');

const unknownHash = () => coded(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');

/** @type {(side: 'public' | 'private', encrypts: boolean) => (key: unknown, data: unknown) => Buffer} */
const rsa = (side, encrypts) => (key, data) => {
  const { oaepHash = 'sha1', oaepLabel = '', encoding, padding: given } = Object(key);
  const withPrivate = side === 'private';
  const padding = given || (withPrivate === encrypts ? RSA_PKCS1_PADDING : RSA_PKCS1_OAEP_PADDING);
  validateInteger(padding, 'key.padding', 0, 255);
  const hash = algorithmOf(oaepHash, 'key.oaepHash', unknownHash);
  const label = textOrBinary(oaepLabel, 'key.oaepLabel', encoding);
  const how = { encrypts, withPrivate, padding, hash, label };
  const handle = readKey(key, side);
  return toBuffer(native.crypt(undefined, handle, how, textOrBinary(data, 'buffer', encoding)));
};

/** @type {(options: Record<string, unknown>, callback?: unknown) => unknown} */
function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  for (const name of ['privateKey', 'publicKey']) {
    if (!keyObjects.has(options[name])) throw invalidArgValue(`options.${name}`, options[name]);
  }
  const [own, peer] = [
    readKey(options.privateKey, 'private'),
    readKey(options.publicKey, 'public'),
  ];
  const [type, peerType] = [native.type(own), native.type(peer)];
  if (type !== peerType || !['dh', 'ec', 'x448', 'x25519'].includes(type)) {
    const message = `Incompatible key types for Diffie-Hellman: ${type} and ${peerType}`;
    throw coded(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY', message);
  }
  return nowOrLater((done) => native.agree(done, own, peer), callback, toBuffer);
}

/** @type {(key: unknown, callback?: unknown) => unknown} */
function encapsulate(key, callback) {
  const handle = readKey(key, 'public');
  /** @param {{ sharedKey: ArrayBuffer, ciphertext: ArrayBuffer }} made */
  const convert = (made) => ({
    sharedKey: toBuffer(made.sharedKey),
    ciphertext: toBuffer(made.ciphertext),
  });
  return nowOrLater((done) => native.encapsulate(done, handle), callback, convert);
}

/** @type {(key: unknown, ciphertext: unknown, callback?: unknown) => unknown} */
function decapsulate(key, ciphertext, callback) {
  const handle = readKey(key, 'private');
  const bytes = binary(ciphertext, 'ciphertext');
  /** @type {import('./inputs').Work<ArrayBuffer>} */
  const work = (done) =>
    native.decapsulate(
      done &&
        ((error, secret) =>
          done(error && new Error('Deriving bits failed', { cause: error }), secret)),
      handle,
      bytes,
    );
  return nowOrLater(work, callback, toBuffer);
}

module.exports = {
  decapsulate,
  diffieHellman,
  encapsulate,
  privateDecrypt: rsa('private', false),
  privateEncrypt: rsa('private', true),
  publicDecrypt: rsa('public', false),
  publicEncrypt: rsa('public', true),
};
