'use strict';
// Buffer's static functions. There is no pool: on the JVM a small array is as cheap as a slice.

const { validateArray, validateInteger, validateNumber } = require('../errors/validate');
const bytes = require('./bytes');

const { Bytes, MAX_LENGTH, encode, isArrayBuffer, normalizeEncoding, validateBytes } = bytes;
const native = binding('buffer');
const errors = () => require('../errors/errors');

/**
 * @param {ArrayBufferLike} memory
 * @param {unknown} byteOffset
 * @param {unknown} length
 */
function fromArrayBuffer(memory, byteOffset, length) {
  const offset = Number(byteOffset) || 0;
  if (offset > memory.byteLength) throw bytes.outOfBounds('offset');
  if (length === undefined) return new Bytes(memory, offset);
  const size = Math.max(Number(length) || 0, 0);
  if (size > memory.byteLength - offset) throw bytes.outOfBounds('length');
  return new Bytes(memory, offset, size);
}

/** @param {ArrayLike<number>} list */
function fromList(list) {
  if (typeof list.length !== 'number' || !(list.length > 0)) return new Bytes(0);
  // For a typed array too: the engine's constructor copies one element at a time, and set() does not.
  const buffer = new Bytes(list.length);
  buffer.set(list);
  return buffer;
}

/**
 * @param {ArrayLike<number> & Record<PropertyKey, unknown>} object
 * @param {unknown} encodingOrOffset
 * @param {unknown} length
 */
function fromObject(object, encodingOrOffset, length) {
  const inner = object.valueOf?.() ?? object;
  if (inner !== object && (typeof inner === 'string' || typeof inner === 'object')) {
    return from(inner, encodingOrOffset, length);
  }
  if (object.length !== undefined || isArrayBuffer(object.buffer)) {
    return object.length === undefined ? new Bytes(0) : fromList(object);
  }
  if (object.type === 'Buffer' && Array.isArray(object.data)) return fromList(object.data);
  const convert = object[Symbol.toPrimitive];
  const text = typeof convert === 'function' ? convert.call(object, 'string') : undefined;
  return typeof text === 'string' ? from(text, encodingOrOffset) : undefined;
}

/**
 * @param {unknown} value
 * @param {unknown} [encodingOrOffset]
 * @param {unknown} [length]
 * @returns {Buffer}
 */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    return encode(value, (typeof encodingOrOffset === 'string' && encodingOrOffset) || 'utf8');
  }
  if (isArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
  const isObject = typeof value === 'object' && value !== null;
  const buffer = isObject && fromObject(/** @type {never} */ (value), encodingOrOffset, length);
  if (buffer) return buffer;
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().invalidArgType('first argument', expected, value);
}

/** @param {number} size */
function allocate(size) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  return new Bytes(size);
}

/**
 * Trusts the text to be well-formed, as Node does.
 * @param {string} text
 */
function base64Length(text) {
  const padding = text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0;
  return ((text.length - padding) * 3) >>> 2;
}

const statics = {
  poolSize: 8192,
  from,
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,

  /** @param {number[]} items */
  of: (...items) => fromList(items),

  /**
   * @param {number} size
   * @param {string | Uint8Array | number} [fill]
   * @param {BufferEncoding} [encoding]
   */
  alloc(size, fill, encoding) {
    const buffer = allocate(size);
    if (fill === undefined || fill === 0 || size === 0) return buffer;
    return buffer.fill(fill, 0, buffer.length, encoding);
  },

  /**
   * @param {NodeJS.TypedArray} view
   * @param {number} [offset]
   * @param {number} [length]
   */
  copyBytesFrom(view, offset = 0, length = undefined) {
    if (!require('../reflect/kind').typedArrayName(view)) {
      throw errors().invalidArgType('view', 'TypedArray', view);
    }
    validateInteger(offset, 'offset', 0);
    if (length !== undefined) validateInteger(length, 'length', 0);
    return new Bytes(bytes.viewOf(view.subarray(offset, offset + (length ?? view.length))));
  },

  /** @param {unknown} value */
  isBuffer: (value) => value instanceof Bytes,

  /** @param {unknown} name */
  isEncoding: (name) => typeof name === 'string' && bytes.findEncoding(name) !== undefined,

  /**
   * @param {Uint8Array} a
   * @param {Uint8Array} b
   */
  compare(a, b) {
    validateBytes(a, 'buf1');
    validateBytes(b, 'buf2');
    return native.compare(a, b);
  },

  /**
   * @param {Uint8Array[]} list
   * @param {number} [length]
   */
  concat(list, length) {
    validateArray(list, 'list');
    if (list.length === 0) return new Bytes(0);
    if (length !== undefined) validateInteger(length, 'length', 0);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!bytes.isBytes(list[i])) validateBytes(list[i], `list[${i}]`);
      total += list[i].byteLength;
    }
    const whole = allocate(length ?? total);
    for (let i = 0, at = 0; i < list.length && at < whole.length; at += list[i++].byteLength) {
      const room = whole.length - at;
      whole.set(list[i].byteLength > room ? list[i].subarray(0, room) : list[i], at);
    }
    return whole;
  },

  /**
   * @param {unknown} value
   * @param {unknown} [encoding]
   */
  byteLength(value, encoding) {
    if (typeof value !== 'string') {
      if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
      throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
    }
    const name = normalizeEncoding(encoding) ?? 'utf8';
    if (name === 'utf8') return native.utf8Length(value);
    if (name === 'utf16le') return value.length * 2;
    if (name === 'hex') return value.length >>> 1;
    return name.startsWith('base64') ? base64Length(value) : value.length;
  },
};

module.exports = { statics };
