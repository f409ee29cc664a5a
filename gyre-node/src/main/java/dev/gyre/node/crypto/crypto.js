'use strict';
// Hashes, HMAC, derived keys and random values. Each part loads on first use.

const { defineLazy } = require('../lazy/lazy');

const errors = () => require('../errors/errors');
const hashes = () => require('./hash');
const keys = () => require('./keys');
const random = () => require('./random');
const web = () => require('./web').crypto;

/** @type {Record<string, unknown>} */
const api = {
  /** @param {unknown[]} args */
  createHash: (...args) => Reflect.construct(hashes().Hash, args),
  /** @param {unknown[]} args */
  createHmac: (...args) => Reflect.construct(hashes().Hmac, args),
  getHashes: () => binding('crypto').algorithms.toSorted(),
  // Packages ask these to learn what there is, and none is the true answer.
  getCiphers: () => [],
  getCurves: () => [],
  getFips: () => 0,
  constants: Object.freeze({}),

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

/**
 * @template {object} Part
 * @param {() => Part} load
 * @param {(keyof Part & string)[]} names
 */
function take(load, names) {
  defineLazy(api, Object.fromEntries(names.map((name) => [name, () => load()[name]])));
}

take(hashes, ['Hash', 'Hmac', 'hash']);
take(keys, ['KeyObject', 'createSecretKey', 'hkdf', 'hkdfSync', 'pbkdf2', 'pbkdf2Sync']);
take(random, ['getRandomValues', 'randomBytes', 'randomFill', 'randomFillSync']);
take(random, ['randomInt', 'randomUUID', 'randomUUIDv7']);
take(keys, ['generateKey', 'generateKeySync']);
take(() => require('./public-keys'), ['createPublicKey']);
take(() => require('./signatures'), ['sign', 'verify']);
take(web, ['subtle']);
defineLazy(api, { webcrypto: web });
defineLazy(api, { pseudoRandomBytes: () => random().randomBytes }, false);

module.exports = api;
