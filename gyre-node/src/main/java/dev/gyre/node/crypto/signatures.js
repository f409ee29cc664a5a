'use strict';
// Signs and verifies in one call. Packages such as jose look into both functions as they load.

const { Buffer } = require('../buffer/buffer');
const { notBuilt } = require('../errors/errors');
const { validateFunction, validateOneOf } = require('../errors/validate');
const { algorithmOf, answering, textOrBinary, toBuffer } = require('./inputs');
const { KeyObject, materialOf } = require('./keys');
const { createPublicKey, readPrivateKey } = require('./public-keys');

const native = binding('crypto');
const RSA_PKCS1_PADDING = 1;

/** @type {(algorithm: string | null, data: unknown, key: unknown, callback: unknown) => { digest: string, data: Buffer, concatenated: boolean }} */
function signingOf(algorithm, data, key, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const { dsaEncoding = 'der', padding = RSA_PKCS1_PADDING, saltLength, context } = Object(key);
  validateOneOf(dsaEncoding, 'options.dsaEncoding', ['der', 'ieee-p1363']);
  // Without crypto.constants, a request for PSS has a padding of undefined.
  if (padding !== RSA_PKCS1_PADDING || ('padding' in Object(key) && !Object(key).padding)) {
    throw notBuilt('A signature with a padding other than PKCS #1 v1.5');
  }
  if ((saltLength ?? context) !== undefined) throw notBuilt('A signature with a salt or a context');
  const usual = algorithm === null || algorithm === undefined;
  const digest = usual ? '' : native.algorithms[algorithmOf(algorithm, 'algorithm')];
  return { digest, data: textOrBinary(data, 'data'), concatenated: dsaEncoding !== 'der' };
}

/** @type {(algorithm: string | null, data: unknown, key: unknown, callback?: AnyFunction) => unknown} */
function sign(algorithm, data, key, callback) {
  const signing = signingOf(algorithm, data, key, callback);
  const secret = readPrivateKey(key);
  if (!callback) return Buffer.from(native.sign(undefined, signing, secret));
  native.sign(answering(callback, toBuffer), signing, secret);
}

/** @type {(algorithm: string | null, data: unknown, key: unknown, signature: unknown, callback?: AnyFunction) => unknown} */
function verify(algorithm, data, key, signature, callback) {
  const signing = signingOf(algorithm, data, key, callback);
  const inner = Object(key).key ?? key;
  const isPublic = inner instanceof KeyObject && inner.type === 'public';
  const spki = materialOf(isPublic ? inner : createPublicKey(key)).bytes;
  const bytes = textOrBinary(signature, 'signature');
  if (!callback) return native.verify(undefined, signing, spki, bytes);
  native.verify(answering(callback, Boolean), signing, spki, bytes);
}

module.exports = { sign, verify };
