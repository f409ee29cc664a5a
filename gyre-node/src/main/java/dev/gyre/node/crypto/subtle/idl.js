'use strict';
// Converts arguments as Web IDL prescribes, and has what the algorithms have in common.

const { coded } = require('../../errors/errors');
const { kindOf, typedArrayName } = require('../../reflect/kind');
const { DOMException } = require('../../web/dom-exception');
const { algorithmOf } = require('../inputs');
const { cryptoKeys } = require('../material');

/**
 * @typedef {import('../material').Algorithm} Algorithm
 * @typedef {import('../material').Material} Material
 * @typedef {(value: any, name: string) => any} Converter
 * @typedef {Record<string, Converter>} Dictionary the name of an optional member ends with "?"
 * @typedef {{ bytes: Uint8Array, handle: import('../material').Handle, algorithm: Algorithm }} Key
 *   an operation reads whichever of the first two its keys have
 */

/**
 * What Web Crypto knows of one algorithm.
 * @typedef {object} Definition
 * @property {Record<string, Dictionary>} operations each with its parameters
 * @property {{ secret?: string[], public?: string[], private?: string[] }} [usages] by type of key
 * @property {string[]} [rawFormats]
 * @property {string} [kty] absent if its keys have no JWK
 * @property {boolean} [sealed] whether its keys cannot be exported
 * @property {(algorithm: Algorithm) => string | undefined} [alg] what its JWKs are marked with
 * @property {(algorithm: Algorithm, material: any) => object} [describe] checks a key, and returns
 *   what its `algorithm` has besides a name
 * @property {(algorithm: Algorithm) => number | null} [keyLength] in bits
 * @property {(algorithm: Algorithm) => Promise<Material>} [generate]
 * @property {(algorithm: Algorithm, data: Uint8Array) => Promise<ArrayBuffer>} [digest]
 * @property {(algorithm: Algorithm, key: Key, data: Uint8Array, encrypts: boolean) => Promise<ArrayBuffer>} [crypt]
 * @property {(algorithm: Algorithm, key: Key, data: Uint8Array) => Promise<ArrayBuffer>} [sign]
 * @property {(algorithm: Algorithm, key: Key, data: Uint8Array, signature: Uint8Array) => Promise<boolean>} [verify]
 * @property {(bits: number | null) => void} [checkLength] of what it is to derive
 * @property {(algorithm: Algorithm, key: Key, bits: any) => Promise<ArrayBuffer>} [derive]
 */

/** @type {(name: string) => (message: string, cause?: unknown) => Error} */
const failure = (name) => (message, cause) =>
  Reflect.construct(DOMException, [message, cause === undefined ? name : { name, cause }]);

const dataError = failure('DataError');
const invalidAccess = failure('InvalidAccessError');
const notSupported = failure('NotSupportedError');
const operationError = failure('OperationError');
const syntaxError = failure('SyntaxError');

/** @param {unknown} cause */
const operationFailed = (cause) =>
  operationError('The operation failed for an operation-specific reason', cause);

/**
 * Runs a job on the pool. Whatever goes wrong with it is an OperationError.
 * @template T
 * @param {(done: JobCallback<T>) => unknown} start
 * @returns {Promise<T>}
 */
const onPool = (start) =>
  new Promise((resolve, reject) => {
    try {
      start((error, result) => (error ? reject(operationFailed(error)) : resolve(result)));
    } catch (error) {
      reject(operationFailed(error));
    }
  });

/** @type {(name: string, problem: string, code?: string) => Error} */
const typeError = (name, problem, code = 'ERR_INVALID_ARG_TYPE') =>
  coded(TypeError, code, `${name} ${problem}.`);

/** @type {(value: any, name: string) => string} */
function string(value, name) {
  if (typeof value !== 'symbol') return String(value);
  throw typeError(name, 'is a Symbol and cannot be converted to a string');
}

/** @type {(bits: number) => (value: any, name: string) => number} */
const unsigned = (bits) => (value, name) => {
  const number = Math.trunc(+value) + 0;
  if (!Number.isFinite(number)) throw typeError(name, 'is not a finite number');
  if (number >= 0 && number < 2 ** bits) return number;
  throw typeError(
    name,
    `is outside the expected range of 0 to ${2 ** bits - 1}`,
    'ERR_OUT_OF_RANGE',
  );
};

/** @type {(value: any, name: string) => Uint8Array} */
function bytes(value, name) {
  if (!ArrayBuffer.isView(value)) {
    if (kindOf(value) === 'ArrayBuffer') return new Uint8Array(value);
    throw typeError(name, 'is not instance of ArrayBuffer, Buffer, TypedArray, or DataView');
  }
  if (kindOf(value.buffer) === 'SharedArrayBuffer') {
    throw typeError(name, 'is a view on a SharedArrayBuffer, which is not allowed');
  }
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** @type {Converter} */
function bigInteger(value, name) {
  if (typedArrayName(value) === 'Uint8Array') return bytes(value, name);
  throw typeError(name, 'is not an Uint8Array object');
}

/** @type {(value: unknown, name: string) => import('../material').Slots} */
function key(value, name) {
  if (cryptoKeys.has(value)) return cryptoKeys.of(value);
  throw typeError(name, 'is not of type CryptoKey');
}

/** @type {(type: string, values: string) => (value: unknown, name: string) => string} */
const enumeration = (type, values) => (value, name) => {
  const text = string(value, name);
  if (values.split(' ').includes(text)) return text;
  const problem = `value '${text}' is not a valid enum value of type ${type}`;
  throw typeError(name, problem, 'ERR_INVALID_ARG_VALUE');
};

const format = enumeration(
  'KeyFormat',
  'raw raw-public raw-seed raw-secret raw-private pkcs8 spki jwk',
);

const usage = enumeration(
  'KeyUsage',
  'encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey ' +
    'encapsulateKey encapsulateBits decapsulateKey decapsulateBits',
);

/** @type {(convert: Converter) => (value: any, name: string) => any[]} */
const sequence = (convert) => (value, name) => {
  if (Object(value) !== value || typeof value[Symbol.iterator] !== 'function') {
    throw typeError(name, 'can not be converted to sequence');
  }
  return Array.from(value, (each, index) => convert(each, `${name}[${index}]`));
};

/** @type {(members: Dictionary, value: any, name: string) => Record<string, any>} */
function dictionary(members, value, name) {
  if (value !== undefined && value !== null && Object(value) !== value) {
    throw typeError(name, 'can not be converted to a dictionary');
  }
  /** @type {Record<string, any>} */
  const converted = {};
  for (const [entry, convert] of Object.entries(members)) {
    const member = entry.replace('?', '');
    const given = value?.[member];
    if (given !== undefined) converted[member] = convert(given, `${name}.${member}`);
    else if (member === entry)
      throw typeError(`${name}.${member}`, 'is required', 'ERR_MISSING_OPTION');
  }
  return converted;
}

/**
 * Adds a check to a converter.
 * @type {(convert: Converter, problem: (value: any) => Error | false) => Converter}
 */
const checked = (convert, problem) => (value, name) => {
  const converted = convert(value, name);
  const error = problem(converted);
  if (error) throw error;
  return converted;
};

/** @type {(value: any, name: string) => string} */
const nameOf = (value, name) =>
  Object(value) === value ? dictionary({ name: string }, value, name).name : string(value, name);

const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];

/** @type {Converter} */
function hash(value, name) {
  const given = nameOf(value, name).toUpperCase();
  if (HASHES.includes(given)) return { name: given };
  throw notSupported('Unrecognized algorithm name');
}

/** @param {Algorithm} algorithm one that has a hash */
const hashOf = (algorithm) => algorithmOf(algorithm.hash.name, 'hash');

module.exports = {
  HASHES,
  bigInteger,
  bytes,
  checked,
  dataError,
  dictionary,
  format,
  hash,
  hashOf,
  invalidAccess,
  key,
  nameOf,
  notSupported,
  octet: unsigned(8),
  onPool,
  operationError,
  operationFailed,
  sequence,
  short: unsigned(16),
  string,
  syntaxError,
  unsigned: unsigned(32),
  usages: sequence(usage),
};
