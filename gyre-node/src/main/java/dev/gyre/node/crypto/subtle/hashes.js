'use strict';
// Digests, message authentication and the derivation of keys from secrets.

const { algorithmOf } = require('../inputs');
const { randomKey } = require('./ciphers');
const idl = require('./idl');

const { bytes, checked, dataError, hash, hashOf, notSupported, onPool, operationError } = idl;
const native = binding('crypto');
const derive = () => require('../derive');

/**
 * @typedef {import('./idl').Definition} Definition
 * @typedef {import('./idl').Dictionary} Dictionary
 */

const NONE = new Uint8Array(0);

/** @param {string} what */
const wholeBytes = (what) =>
  checked(idl.unsigned, (bits) => bits % 8 !== 0 && notSupported(`Unsupported ${what}`));

/** @type {(name: string, parameters: Dictionary) => Definition} */
const digest = (name, parameters) => ({
  operations: { digest: parameters },
  digest: ({ length }, data) =>
    onPool((done) => native.digest(done, algorithmOf(name, 'name'), data, length && length / 8)),
});

/** @param {string} member */
const empty = (member) =>
  checked(bytes, ({ length }) => length > 0 && notSupported(`Unsupported CShakeParams ${member}`));

const CSHAKE = {
  'customization?': empty('customization'),
  'functionName?': empty('functionName'),
  length: wholeBytes('CShakeParams length'),
};

/**
 * @param {string} family as errors name it
 * @param {Dictionary} keyParameters
 * @param {Dictionary} parameters
 * @param {(algorithm: import('./idl').Algorithm) => number} usualLength
 * @param {NonNullable<Definition['sign']>} sign
 * @returns {Definition}
 */
function mac(family, keyParameters, parameters, usualLength, sign) {
  /** @type {(use: string, failure: (message: string) => Error) => Dictionary} */
  const withLength = (use, failure) => ({
    ...keyParameters,
    'length?': checked(
      wholeBytes(`${family}${use}Params.length`),
      (bits) => bits === 0 && failure(`${family}${use}Params.length cannot be 0`),
    ),
  });
  /** @param {import('./idl').Algorithm} algorithm */
  const keyLength = (algorithm) => algorithm.length ?? usualLength(algorithm);
  return {
    operations: {
      generateKey: withLength('KeyGen', operationError),
      importKey: withLength('Import', dataError),
      keyLength: withLength('Import', dataError),
      exportKey: {},
      sign: parameters,
      verify: parameters,
    },
    usages: { secret: ['sign', 'verify'] },
    kty: 'oct',
    keyLength,
    generate: (algorithm) => randomKey(keyLength(algorithm)),
    describe(algorithm, key) {
      const length = 8 * key.bytes.length;
      if (length === 0) throw dataError('Zero-length key is not supported');
      if ((algorithm.length ?? length) !== length) throw dataError('Invalid key length');
      return { length, ...(algorithm.hash && { hash: algorithm.hash }) };
    },
    sign,
    async verify(algorithm, key, data, signature) {
      const given = signature.slice();
      return native.equal(await sign(algorithm, key, data), given) && given.length > 0;
    },
  };
}

/** @type {Definition} */
const hmac = {
  ...mac(
    'Hmac',
    { hash },
    {},
    ({ hash: { name } }) => {
      if (name.startsWith('SHA3'))
        throw notSupported('Explicit algorithm length member is required');
      return name === 'SHA-1' || name === 'SHA-256' ? 512 : 1024;
    },
    (_, key, data) =>
      onPool((done) => native.authenticate(done, hashOf(key.algorithm), key.bytes, data)),
  ),
  rawFormats: ['raw-secret', 'raw'],
  alg: ({ hash: { name } }) => (name.startsWith('SHA-') ? `HS${name.slice(4)}` : undefined),
};

/** @type {(strength: number) => Definition} */
const kmac = (strength) => ({
  ...mac(
    'Kmac',
    {},
    { 'customization?': bytes, length: wholeBytes('KmacParams length') },
    () => strength,
    ({ customization = NONE, length }, key, data) =>
      onPool((done) => native.kmac(done, strength, key.bytes, customization, data, length / 8)),
  ),
  rawFormats: ['raw-secret'],
  alg: () => `K${strength}`,
});

/**
 * @param {Dictionary} parameters
 * @param {(algorithm: import('./idl').Algorithm, secret: Uint8Array, length: number) => import('../inputs').Work<ArrayBuffer>} workFor
 * @param {number} [shortest] in bits
 * @returns {Definition}
 */
const derivation = (parameters, workFor, shortest = 0) => ({
  operations: { importKey: {}, keyLength: {}, deriveBits: parameters },
  usages: { secret: ['deriveKey', 'deriveBits'] },
  rawFormats: shortest ? ['raw-secret'] : ['raw-secret', 'raw'],
  sealed: true,
  keyLength: () => null,
  checkLength(bits) {
    if (bits === null) throw operationError('length cannot be null');
    if (bits % 8 !== 0) throw operationError('length must be a multiple of 8');
    if (bits < shortest) throw operationError(`length must be >= ${shortest}`);
  },
  derive: async (algorithm, key, bits) =>
    bits === 0
      ? new ArrayBuffer(0)
      : onPool((done) => workFor(algorithm, key.bytes, bits / 8)(done)),
});

/** @type {(name: string, max: number) => import('./idl').Converter} */
const positive = (name, max) =>
  checked(
    idl.unsigned,
    (count) =>
      (count === 0 || count > max) &&
      operationError(`${name} cannot be ${count ? 'so large' : 'zero'}`),
  );

const argon2 = derivation(
  {
    'associatedData?': bytes,
    memory: idl.unsigned,
    nonce: bytes,
    parallelism: positive('parallelism', 2 ** 24 - 1),
    passes: positive('passes', Infinity),
    'secretValue?': bytes,
    'version?': checked(
      idl.octet,
      (version) => version !== 0x13 && operationError(`${version} is not a valid Argon2 version`),
    ),
  },
  (algorithm, message, tagLength) =>
    derive().argon2Work(algorithm.name.toLowerCase(), {
      ...algorithm,
      message,
      tagLength,
      secret: algorithm.secretValue,
    }),
  32,
);

/** @type {Record<string, Definition>} */
const hashes = {
  ...Object.fromEntries(idl.HASHES.map((name) => [name, digest(name, {})])),
  cSHAKE128: digest('shake128', CSHAKE),
  cSHAKE256: digest('shake256', CSHAKE),
  HMAC: hmac,
  KMAC128: kmac(128),
  KMAC256: kmac(256),
  HKDF: derivation({ hash, info: bytes, salt: bytes }, (algorithm, secret, length) =>
    derive().hkdfWork(algorithm.hash.name, secret, algorithm.salt, algorithm.info, length),
  ),
  PBKDF2: derivation(
    { hash, iterations: positive('iterations', Infinity), salt: bytes },
    (algorithm, secret, length) =>
      derive().pbkdf2Work(
        secret,
        algorithm.salt,
        algorithm.iterations,
        length,
        algorithm.hash.name,
      ),
  ),
  Argon2d: argon2,
  Argon2i: argon2,
  Argon2id: argon2,
};

module.exports = { hashes };
