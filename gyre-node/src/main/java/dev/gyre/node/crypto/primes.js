'use strict';

const { Buffer } = require('../buffer/buffer');
const { coded, outOfRange } = require('../errors/errors');
const { validateBoolean, validateInteger, validateObject } = require('../errors/validate');
const { MAX_INT, binary, later } = require('./inputs');

const native = binding('crypto/numbers');

/** @typedef {Record<string, any>} Options */

/** @type {(value: unknown, name: string) => Buffer} */
function bytesOf(value, name) {
  if (typeof value !== 'bigint') {
    return binary(value, name, ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint']);
  }
  if (value < 0n) throw outOfRange(name, '>= 0', value);
  const hex = value.toString(16);
  return Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex');
}

/** @param {Buffer} bytes */
const toBigInt = (bytes) => BigInt(`0x0${bytes.toString('hex')}`);

/** @type {(size: number, options?: Options) => [import('./inputs').Work<ArrayBuffer>, (prime: ArrayBuffer) => unknown]} */
function generating(size, options = {}) {
  validateInteger(size, 'size', 1, MAX_INT);
  validateObject(options, 'options');
  const { safe = false, bigint = false } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((name) =>
    options[name] === undefined ? undefined : toBigInt(bytesOf(options[name], `options.${name}`)),
  );
  if (add !== undefined && (add.toString(2).length > size || (rem ?? -1n) >= add)) {
    const culprit = add.toString(2).length > size ? 'add' : 'rem';
    throw coded(RangeError, 'ERR_OUT_OF_RANGE', `invalid options.${culprit}`);
  }
  return [
    (done) => native.generatePrime(done, size, safe, add, rem),
    (prime) => (bigint ? toBigInt(Buffer.from(prime)) : prime),
  ];
}

/** @type {(size: number, options?: Options) => unknown} */
function generatePrimeSync(size, options) {
  const [work, convert] = generating(size, options);
  return convert(work(undefined));
}

/** @type {(size: number, options: any, callback?: unknown) => void} */
function generatePrime(size, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  const [work, convert] = generating(size, options);
  later(work, callback, convert);
}

/**
 * The number of checks is only validated: there are always enough for an error of 2⁻¹²⁸.
 * @type {(candidate: unknown, options?: Options) => import('./inputs').Work<boolean>}
 */
function checking(candidate, options = {}) {
  const bytes = bytesOf(candidate, 'candidate');
  validateObject(options, 'options');
  validateInteger(options.checks ?? 0, 'options.checks', 0, MAX_INT);
  return (done) => native.checkPrime(done, bytes);
}

/** @type {(candidate: unknown, options?: Options) => boolean} */
const checkPrimeSync = (candidate, options) => checking(candidate, options)(undefined);

/** @type {(candidate: unknown, options: any, callback?: unknown) => void} */
function checkPrime(candidate, options, callback) {
  if (typeof options === 'function') [options, callback] = [{}, options];
  later(checking(candidate, options), callback, Boolean);
}

module.exports = { checkPrime, checkPrimeSync, generatePrime, generatePrimeSync };
