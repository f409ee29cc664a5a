'use strict';

const { Buffer } = require('../buffer/buffer');
const process = require('../process/process');
const {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateObject,
} = require('../errors/validate');
const { MAX_LENGTH } = require('../buffer/bytes');
const { answering, binary, toBuffer } = require('./inputs');

const native = binding('crypto');
const errors = () => require('../errors/errors');

/** @typedef {ArrayBufferView | ArrayBufferLike} Target */

/**
 * @param {number} size
 * @param {AnyFunction} [callback]
 */
function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  if (callback === undefined) return Buffer.from(native.random(undefined, size));
  validateFunction(callback, 'callback');
  return native.random(answering(callback, toBuffer), size);
}

/**
 * Returns the bytes of a range that is given in elements.
 * @param {Target} target
 * @param {number} [offset]
 * @param {number} [size]
 */
function rangeOf(target, offset = 0, size = undefined) {
  const bytes = binary(target, 'buf', ['ArrayBuffer', 'ArrayBufferView']);
  const width = Reflect.get(target, 'BYTES_PER_ELEMENT') ?? 1;
  validateNumber(offset, 'offset');
  validateNumber(offset * width, 'offset', 0, bytes.length);
  const start = Math.trunc(offset * width);
  if (size === undefined) return bytes.subarray(start);
  validateNumber(size, 'size');
  validateNumber(size * width, 'size', 0, MAX_LENGTH);
  const end = start + size * width;
  if (end > bytes.length) throw errors().outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(start, end);
}

/**
 * @param {Target} target
 * @param {number} [offset]
 * @param {number} [size]
 */
function randomFillSync(target, offset, size) {
  const range = rangeOf(target, offset, size);
  range.set(new Uint8Array(native.random(undefined, range.length)));
  return target;
}

/**
 * @param {Target} target
 * @param {unknown[]} rest an offset and a size, if wanted, and then the callback
 */
function randomFill(target, ...rest) {
  const last = rest.findIndex((each, index) => typeof each === 'function' || index === 2);
  const range = rangeOf(target, .../** @type {number[]} */ (last < 0 ? rest : rest.slice(0, last)));
  const callback = /** @type {AnyFunction} */ (rest[last]);
  validateFunction(callback, 'callback');
  /** @param {ArrayBuffer} bytes */
  const fill = (bytes) => (range.set(new Uint8Array(bytes)), target);
  native.random(answering(callback, fill), range.length);
}

/** How many numbers six bytes hold. */
const SPAN = 2 ** 48;

/** @param {unknown[]} args a minimum if wanted, the maximum, and a callback if wanted */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = /** @type {[number, number, AnyFunction?]} */ (
    hasMin ? args : [0, args[0], args[1]]
  );
  if (callback !== undefined) validateFunction(callback, 'callback');
  for (const [name, value] of Object.entries({ min, max })) {
    if (!Number.isSafeInteger(value)) throw errors().invalidArgType(name, 'a safe integer', value);
  }
  const count = max - min;
  if (count <= 0) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (count >= SPAN)
    throw errors().outOfRange(hasMin ? 'max - min' : 'max', `<= ${SPAN - 1}`, count);
  let draw;
  // Draws from the last, incomplete round of the range would favour its low end.
  do draw = Buffer.from(native.random(undefined, 6)).readUIntBE(0, 6);
  while (draw >= SPAN - (SPAN % count));
  const value = min + (draw % count);
  return callback ? process.nextTick(callback, undefined, value) : value;
}

/** @typedef {{ disableEntropyCache?: boolean }} UuidOptions */

/** @param {UuidOptions} [options] */
const randomUUID = (options = {}) => uuid(4, options);

/** @param {UuidOptions} [options] */
const randomUUIDv7 = (options = {}) => uuid(7, options);

/**
 * @param {4 | 7} version
 * @param {UuidOptions} options
 */
function uuid(version, options) {
  validateObject(options, 'options');
  validateBoolean(options.disableEntropyCache ?? false, 'options.disableEntropyCache');
  const bytes = Buffer.from(native.random(undefined, 16));
  if (version === 7) bytes.writeUIntBE(Date.now(), 0, 6);
  bytes[6] = (bytes[6] & 0x0f) | (version << 4);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = bytes.toString('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

/** @param {ArrayBufferView} array */
function getRandomValues(array) {
  const type = ArrayBuffer.isView(array) ? String(Reflect.get(array, Symbol.toStringTag)) : '';
  if (!type.endsWith('Array') || type.startsWith('Float')) {
    throw new DOMException(
      'The data argument must be an integer-type TypedArray',
      'TypeMismatchError',
    );
  }
  if (array.byteLength > 65536) {
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  }
  return randomFillSync(array);
}

module.exports = {
  getRandomValues,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
  randomUUIDv7,
};
