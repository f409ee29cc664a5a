'use strict';
// Brings keys into Web Crypto and out of it.

const { Buffer } = require('../../buffer/buffer');
const { coded } = require('../../errors/errors');
const { half, secret } = require('../material');
const { makeKey } = require('./crypto-key');
const idl = require('./idl');
const { definitionOf, normalize } = require('./registry');

const { dataError, notSupported, string, syntaxError } = idl;
const native = () => binding('crypto/keys');

/**
 * @typedef {import('./idl').Algorithm} Algorithm
 * @typedef {import('../material').Material} Material
 * @typedef {Record<string, any>} Jwk
 */

/** @type {import('./idl').Dictionary} */
const JWK = {
  ...Object.fromEntries(
    'alg crv d dp dq e k kty n p priv pub q qi use x y'
      .split(' ')
      .map((name) => [`${name}?`, string]),
  ),
  'ext?': Boolean,
  'key_ops?': idl.sequence(string),
};

/** @type {Record<string, string | undefined>} */
const TYPES = {
  spki: 'public',
  'raw-public': 'public',
  pkcs8: 'private',
  'raw-seed': 'private',
  'raw-secret': 'secret',
};

/** @type {(algorithm: Algorithm, types: string[], usages: string[]) => void} */
function checkUsages(algorithm, types, usages) {
  const allowed = types.flatMap(
    (type) => Reflect.get(definitionOf(algorithm).usages ?? {}, type) ?? [],
  );
  if (usages.every((usage) => allowed.includes(usage))) return;
  const { name } = algorithm;
  throw syntaxError(`Unsupported key usage for ${name === 'HMAC' ? '' : 'a '}${name} key`);
}

/** @type {(material: Material, algorithm: Algorithm, extractable: boolean, usages: string[]) => object} */
function keyFor(material, algorithm, extractable, usages) {
  const { name } = algorithm;
  const { describe, sealed, usages: byType } = definitionOf(algorithm);
  if (!byType?.[material.type]) throw notSupported('Unrecognized algorithm name');
  if (sealed && extractable) throw syntaxError(`${name} keys are not extractable`);
  checkUsages(algorithm, [material.type], usages);
  const details = describe?.(algorithm, material);
  if (usages.length === 0 && material.type !== 'public') {
    throw syntaxError(`Usages cannot be empty when importing a ${material.type} key.`);
  }
  return makeKey({
    material,
    algorithm: { name, ...details },
    extractable,
    usages: [...new Set(usages)],
  });
}

/**
 * For KeyObject's toCryptoKey().
 * @type {(material: Material, algorithm: unknown, extractable: unknown, usages: unknown) => object}
 */
const adopt = (material, algorithm, extractable, usages) =>
  keyFor(
    material,
    normalize(algorithm, 'importKey'),
    Boolean(extractable),
    idl.usages(usages, 'keyUsages'),
  );

/** @type {(read: () => import('../material').Handle) => Material} */
function parsed(read) {
  try {
    return half(read());
  } catch (cause) {
    throw dataError('Invalid keyData', cause);
  }
}

/** @type {(format: string, data: any, algorithm: Algorithm, extractable: boolean, usages: string[]) => object} */
function importKey(format, data, algorithm, extractable, usages) {
  const { kty, rawFormats = [], usages: byType = {} } = definitionOf(algorithm);
  const isDer = !byType.secret && (format === 'spki' || format === 'pkcs8');
  if (format === 'jwk' ? !kty : !isDer && !rawFormats.includes(format)) {
    throw notSupported(`Unable to import ${algorithm.name} using ${format} format`);
  }
  const isPrivate =
    format === 'jwk' ? (data.d ?? data.priv) !== undefined : TYPES[format] === 'private';
  checkUsages(algorithm, [byType.secret ? 'secret' : isPrivate ? 'private' : 'public'], usages);
  if (format === 'jwk') return importJwk(data, algorithm, extractable, usages, isPrivate);
  const material = byType.secret
    ? secret(data)
    : parsed(() => {
        if (isDer) return native().read(data, format, undefined, isPrivate);
        if (kty === 'EC') return native().ec(algorithm.namedCurve, data);
        return native().raw(algorithm.name.toLowerCase(), data, isPrivate);
      });
  return keyFor(material, algorithm, extractable, usages);
}

/** @type {(jwk: Jwk, algorithm: Algorithm, extractable: boolean, usages: string[]) => void} */
function checkJwk(jwk, algorithm, extractable, usages) {
  const { kty, operations } = definitionOf(algorithm);
  if (!jwk.kty) throw dataError('Invalid keyData');
  if (jwk.kty !== kty) throw dataError('Invalid JWK "kty" Parameter');
  if (kty === 'EC' && jwk.crv !== algorithm.namedCurve) {
    throw dataError('JWK "crv" does not match the requested algorithm');
  }
  const naming = kty === 'OKP' ? 'crv' : kty === 'AKP' && 'alg';
  if (naming && jwk[naming] !== algorithm.name) {
    throw dataError(`JWK "${naming}" Parameter and algorithm name mismatch`);
  }
  const use = operations.sign ? 'sig' : 'enc';
  if (usages.length > 0 && (jwk.use ?? use) !== use) throw dataError('Invalid JWK "use" Parameter');
  if (jwk.key_ops && new Set(jwk.key_ops).size < jwk.key_ops.length) {
    throw dataError('Duplicate key operation');
  }
  if (jwk.key_ops && !usages.every((usage) => jwk.key_ops.includes(usage))) {
    throw dataError('Key operations and usage mismatch');
  }
  if (jwk.ext === false && extractable)
    throw dataError('JWK "ext" Parameter and extractable mismatch');
}

/** @type {(jwk: Jwk, algorithm: Algorithm, extractable: boolean, usages: string[], isPrivate: boolean) => object} */
function importJwk(jwk, algorithm, extractable, usages, isPrivate) {
  checkJwk(jwk, algorithm, extractable, usages);
  const { kty, alg, describe } = definitionOf(algorithm);
  if (kty === 'oct' && jwk.k === undefined) throw dataError('Invalid keyData');
  if (kty === 'AKP' && isPrivate && jwk.pub === undefined) throw dataError('Invalid JWK');
  const material =
    kty === 'oct'
      ? secret(Buffer.from(jwk.k, 'base64'))
      : parsed(() => require('../jwk').fromJwk(jwk, isPrivate));
  if (material.handle && isPrivate) {
    const claimed = parsed(() => require('../jwk').fromJwk(jwk, false)).handle;
    if (!claimed || !native().matches(material.handle, claimed)) throw dataError('Invalid keyData');
  }
  if (jwk.alg !== undefined && !(jwk.alg === 'EdDSA' && kty === 'OKP')) {
    const expected =
      algorithm.name === 'ECDSA'
        ? algorithm.namedCurve.replace('P-', 'ES').replace('521', '512')
        : alg?.({ ...algorithm, ...describe?.(algorithm, material) });
    if ((expected ?? jwk.alg) !== jwk.alg) {
      throw dataError('JWK "alg" does not match the requested algorithm');
    }
  }
  return keyFor(material, algorithm, extractable, usages);
}

/** @type {(format: string, key: import('../material').Slots) => ArrayBuffer | Jwk} */
function exportKey(format, { material, algorithm, extractable, usages }) {
  const { kty, alg, rawFormats = [], sealed } = definitionOf(algorithm);
  const { type, bytes, handle } = material;
  if (sealed) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!extractable) throw idl.invalidAccess('key is not extractable');
  if (format === 'jwk' && kty) {
    const mark = alg?.(algorithm);
    const members = bytes
      ? { kty, k: Buffer.from(bytes).toString('base64url') }
      : require('../jwk').toJwk(handle);
    return { key_ops: [...usages], ext: true, ...(mark && { alg: mark }), ...members };
  }
  const isKnown = format === 'spki' || format === 'pkcs8' || rawFormats.includes(format);
  if (!isKnown || (TYPES[format] ?? (bytes ? 'secret' : 'public')) !== type) {
    throw notSupported(`Unable to export ${algorithm.name} ${type} key using ${format} format`);
  }
  if (bytes) return bytes.slice().buffer;
  const { write } = require('../key-formats');
  if (type === 'public') return write(handle, format === 'spki' ? format : 'raw');
  if (!rawFormats.includes('raw-seed')) return write(handle, 'pkcs8');
  const { priv: seed } = native().members(handle);
  if (seed) return format === 'pkcs8' ? write(handle, 'seed') : seed;
  throw idl.operationFailed(coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Failed to get raw seed'));
}

/** @param {unknown} value */
const toJwk = (value) => idl.dictionary(JWK, value, 'keyData');

module.exports = { adopt, checkUsages, exportKey, importKey, keyFor, toJwk };
