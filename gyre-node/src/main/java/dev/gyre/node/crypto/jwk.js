'use strict';
// The keys of a pair as JSON Web Keys.

const { Buffer } = require('../buffer/buffer');
const { coded } = require('../errors/errors');
const { validateOneOf, validateString } = require('../errors/validate');

const native = binding('crypto/keys');

/**
 * By OpenSSL's name.
 * @type {Record<string, string>}
 */
const CURVES = {
  prime256v1: 'P-256',
  secp256k1: 'secp256k1',
  secp384r1: 'P-384',
  secp521r1: 'P-521',
};
const OKP = ['Ed25519', 'Ed448', 'X25519', 'X448'];
const AKP = ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'];

/** @typedef {import('./material').Handle} Handle */

/**
 * @param {Record<string, any>} jwk
 * @param {boolean} isPrivate
 * @returns {Handle}
 */
function fromJwk(jwk, isPrivate) {
  const { kty } = jwk;
  validateString(kty, 'key.kty');
  validateOneOf(kty, 'key.kty', ['RSA', 'EC', 'OKP', 'AKP']);
  /** @type {(names: string, privateNames: string) => Buffer[]} */
  const members = (names, privateNames) =>
    (isPrivate ? `${names} ${privateNames}` : names).split(' ').map((name) => {
      validateString(jwk[name], `key.${name}`);
      return Buffer.from(jwk[name], 'base64');
    });
  if (kty === 'RSA') {
    const numbers = members('n e', 'd p q dp dq qi');
    return checked(kty, () => native.rsa(numbers));
  }
  if (kty !== 'AKP') validateString(jwk.crv, 'key.crv');
  if (kty === 'EC') {
    validateOneOf(jwk.crv, 'key.crv', Object.values(CURVES));
    const [x, y, d] = members('x y', 'd');
    const size = Math.ceil(Number(jwk.crv.replace('secp', 'P-').slice(2, 5)) / 8);
    return checked(kty, () =>
      native.ec(jwk.crv, Buffer.concat([Buffer.of(4), fitted(x, size), fitted(y, size)]), d),
    );
  }
  const member = kty === 'OKP' ? 'crv' : 'alg';
  validateOneOf(jwk[member], `key.${member}`, kty === 'OKP' ? OKP : AKP);
  const [point, secret] = kty === 'OKP' ? members('x', 'd') : members('pub', 'priv');
  return checked(kty, () => native.raw(jwk[member].toLowerCase(), secret ?? point, isPrivate));
}

/**
 * Some writers drop a coordinate's leading zeros, and some add one.
 * @type {(number: Buffer, size: number) => Buffer}
 */
function fitted(number, size) {
  const digits = number.subarray(Math.max(0, number.findIndex(Boolean)));
  return Buffer.concat([Buffer.alloc(size - digits.length), digits]);
}

/** @type {(kty: string, read: () => Handle) => Handle} */
function checked(kty, read) {
  try {
    return read();
  } catch {
    const message = kty === 'RSA' || kty === 'EC' ? `Invalid JWK ${kty} key` : 'Invalid JWK data';
    throw coded(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);
  }
}

/** @type {(handle: Handle) => Record<string, string>} */
function toJwk(handle) {
  const type = native.type(handle);
  const members = Object.fromEntries(
    Object.entries(native.members(handle)).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString('base64url'),
    ]),
  );
  if (type === 'rsa') return { kty: 'RSA', ...members };
  if (type === 'ec') {
    const curve = String(native.details(handle).namedCurve);
    const { x, y, ...rest } = members;
    if (CURVES[curve]) return { kty: 'EC', x, y, crv: CURVES[curve], ...rest };
    throw coded(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${curve}.`);
  }
  const crv = OKP.find((name) => name.toLowerCase() === type);
  if (crv) return { crv, ...members, kty: 'OKP' };
  if (!AKP.includes(type.toUpperCase())) {
    throw coded(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  }
  if (native.isPrivate(handle) && !members.priv) {
    throw coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'key does not have an available seed');
  }
  const { pub, ...seed } = members;
  return { ...seed, kty: 'AKP', alg: type.toUpperCase(), pub };
}

module.exports = { CURVES, fromJwk, toJwk };
