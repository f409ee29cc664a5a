'use strict';
// What a KeyObject or a CryptoKey holds, out of a program's reach.

const { coded } = require('../errors/errors');
const { hiddenState } = require('../web/interface');
const { textOrBinary } = require('./inputs');

/**
 * @typedef {Token<'AsymmetricKey'>} Handle
 * @typedef {{ type: 'secret', bytes: Uint8Array, handle?: undefined }} Secret
 * @typedef {{ type: 'public' | 'private', handle: Handle, bytes?: undefined }} Half
 * @typedef {Secret | Half} Material
 * @typedef {{ name: string } & Record<string, any>} Algorithm its members depend on its name
 * @typedef {{ material: Material, algorithm: Algorithm, extractable: boolean, usages: string[] }} Slots
 */

/** @type {import('../web/interface').HiddenState<Material>} */
const keyObjects = hiddenState('KeyObject');

/** @type {import('../web/interface').HiddenState<Slots>} */
const cryptoKeys = hiddenState('CryptoKey');

/** @type {(value: unknown) => Material | undefined} */
function materialIn(value) {
  if (keyObjects.has(value)) return keyObjects.of(value);
  return cryptoKeys.has(value) ? cryptoKeys.of(value).material : undefined;
}

/** @type {(bytes: Uint8Array | ArrayBuffer) => Secret} */
const secret = (bytes) => ({ type: 'secret', bytes: new Uint8Array(bytes) });

/** @type {(handle: Handle) => Half} */
const half = (handle) => ({
  type: binding('crypto/keys').isPrivate(handle) ? 'private' : 'public',
  handle,
});

/** @type {(actual: string, expected: string) => Error} */
const wrongKeyType = (actual, expected) =>
  coded(
    TypeError,
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    `Invalid key object type ${actual}, expected ${expected}.`,
  );

/** @type {(key: unknown, name: string, encoding?: unknown) => Uint8Array} */
function secretOf(key, name, encoding) {
  const material = materialIn(key);
  if (!material) return textOrBinary(key, name, encoding);
  if (material.type === 'secret') return material.bytes;
  throw wrongKeyType(material.type, 'secret');
}

module.exports = { cryptoKeys, half, keyObjects, materialIn, secret, secretOf, wrongKeyType };
