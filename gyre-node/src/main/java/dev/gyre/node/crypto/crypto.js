'use strict';
// The module. Each part loads on first use.

const { defineLazy, defineLazyValues } = require('../lazy/lazy');

const errors = () => require('../errors/errors');
const hashes = () => require('./hash');
const random = () => require('./random');
const web = () => require('./web').crypto;

/** @type {Record<string, unknown>} */
const api = {
  /** @param {unknown[]} args */
  createHash: (...args) => Reflect.construct(hashes().Hash, args),
  /** @param {unknown[]} args */
  createHmac: (...args) => Reflect.construct(hashes().Hmac, args),
  getFips: () => 0,
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: NaN, min: 2 }),

  /** @param {unknown} enable */
  setFips(enable) {
    if (enable) throw errors().notBuilt('FIPS mode');
  },

  /** @param {string} id */
  setEngine(id) {
    require('../errors/validate').validateString(id, 'id');
    throw errors().coded(Error, 'ERR_CRYPTO_ENGINE_UNKNOWN', `Engine "${id}" was not found`);
  },

  /**
   * @param {unknown} a
   * @param {unknown} b
   */
  timingSafeEqual(a, b) {
    const { binary } = require('./inputs');
    const [first, second] = [binary(a, 'buf1'), binary(b, 'buf2')];
    if (first.length === second.length) return binding('crypto').equal(first, second);
    const message = 'Input buffers must have the same byte length';
    throw errors().coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  },
};

/** @type {(load: () => object, names: string) => void} */
const take = (load, names) =>
  defineLazyValues(api, names, (name) => Reflect.get(load(), name), true);

take(hashes, 'getHashes hash');
take(
  random,
  'getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7',
);
take(() => require('./cipher'), 'Cipheriv Decipheriv createCipheriv createDecipheriv');
take(() => require('./cipher-info'), 'getCipherInfo getCiphers');
take(() => require('./keys'), 'KeyObject createPrivateKey createPublicKey createSecretKey');
take(
  () => require('./generate'),
  'generateKey generateKeyPair generateKeyPairSync generateKeySync',
);
take(
  () => require('./derive'),
  'argon2 argon2Sync hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
);
take(() => require('./signatures'), 'Sign Verify createSign createVerify sign verify');
take(
  () => require('./exchange'),
  'decapsulate diffieHellman encapsulate privateDecrypt privateEncrypt publicDecrypt publicEncrypt',
);
take(
  () => require('./diffie-hellman'),
  'DiffieHellman DiffieHellmanGroup createDiffieHellman createDiffieHellmanGroup getDiffieHellman',
);
take(() => require('./ecdh'), 'ECDH createECDH getCurves');
take(() => require('./primes'), 'checkPrime checkPrimeSync generatePrime generatePrimeSync');
take(() => require('./x509'), 'X509Certificate');
take(() => require('./spkac'), 'Certificate');
take(web, 'subtle');

/** @type {(name: 'Hash' | 'Hmac', code: string) => unknown} */
const deprecated = (name, code) =>
  require('node:util').deprecate(hashes()[name], `crypto.${name} constructor is deprecated.`, code);

/** @param {string} name */
function olderRandomBytes(name) {
  const { randomBytes } = random();
  if (!binding('process').flags['pending-deprecation']) return randomBytes;
  return require('node:util').deprecate(randomBytes, `crypto.${name} is deprecated.`, 'DEP0115');
}

defineLazy(api, {
  Hash: () => deprecated('Hash', 'DEP0179'),
  Hmac: () => deprecated('Hmac', 'DEP0181'),
  constants: () => require('./constants'),
  webcrypto: web,
});
defineLazyValues(api, 'prng pseudoRandomBytes rng', olderRandomBytes, false);
Object.defineProperty(api, 'fips', { get: () => 0, set: /** @type {AnyFunction} */ (api.setFips) });

module.exports = api;
