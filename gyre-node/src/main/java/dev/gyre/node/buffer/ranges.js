'use strict';
// A Buffer's methods that work on ranges of bytes.

const { validateInteger, validateString } = require('../errors/validate');
const bytes = require('./bytes');

const { Bytes, MAX_LENGTH, encode, isBytes, normalizeEncoding, validateBytes, viewOf } = bytes;
const native = binding('buffer');
const errors = () => require('../errors/errors');
const { subarray } = Uint8Array.prototype;

/**
 * @param {unknown} value
 * @param {string} name
 */
function position(value, name) {
  const number = Math.floor(Number(value));
  if (!(Math.abs(number) <= Number.MAX_SAFE_INTEGER)) return 0;
  if (number < 0) throw errors().outOfRange(name, '>= 0', number);
  return number;
}

/**
 * @param {Uint8Array} buffer
 * @param {string} role
 */
function part(buffer, role, start = 0, end = buffer.length) {
  validateInteger(start, `${role}Start`, 0, MAX_LENGTH);
  validateInteger(end, `${role}End`, 0, buffer.length);
  return subarray.call(buffer, start, end);
}

/**
 * @param {ArrayBufferView} haystack
 * @param {unknown} value
 * @param {unknown} offset
 * @param {unknown} encoding
 * @param {1 | -1} direction
 */
function search(haystack, value, offset, encoding, direction) {
  if (!ArrayBuffer.isView(haystack)) {
    throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], haystack);
  }
  if (typeof offset === 'string') [offset, encoding] = [undefined, offset];
  const needle = needleOf(value, encoding);
  const size = haystack.byteLength;
  let from = Math.trunc(Number(offset));
  if (Number.isNaN(from)) from = direction > 0 ? 0 : size;
  if (from < 0) from += size;
  if (needle.length === 0) return Math.min(Math.max(from, 0), size);
  from = direction > 0 ? Math.max(from, 0) : Math.min(from, size - needle.length);
  if (from < 0 || from >= size) return -1;
  if (typeof value === 'number' || normalizeEncoding(encoding) !== 'utf16le') {
    return native.search(haystack, needle, from, direction);
  }
  if (needle.length < 2) return -1;
  return native.search(haystack, needle.subarray(0, needle.length & ~1), from & ~1, direction * 2);
}

/**
 * @param {unknown} value
 * @param {unknown} encoding
 */
function needleOf(value, encoding) {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return encode(value, encoding);
  if (isBytes(value)) return value;
  throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
}

/**
 * Returns the bytes to repeat.
 * @param {unknown} value
 * @param {unknown} encoding
 */
function patternOf(value, encoding) {
  if (typeof value !== 'string')
    return ArrayBuffer.isView(value) ? value : Uint8Array.of(Number(value));
  const name = normalizeEncoding(encoding);
  if (name === undefined) {
    validateString(encoding, 'encoding');
    throw bytes.unknownEncoding(encoding);
  }
  return value === '' ? Uint8Array.of(0) : encode(value, name);
}

/** @param {number} width */
const swapper = (width) =>
  /** @this {Buffer} */
  function () {
    if (this.length % width !== 0) {
      const message = `Buffer size must be a multiple of ${width * 8}-bits`;
      throw errors().coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
    }
    for (let at = 0; at < this.length; at += width) {
      for (let low = at, high = at + width - 1; low < high; low++, high--) {
        const byte = this[low];
        this[low] = this[high];
        this[high] = byte;
      }
    }
    return this;
  };

/** @typedef {[value: unknown, offset?: unknown, encoding?: unknown]} Search */

/** @type {Record<string, Function> & ThisType<Buffer>} */
const methods = {
  /**
   * @param {number} [start]
   * @param {number} [end]
   */
  subarray(start, end) {
    const view = subarray.call(this, start, end);
    return view instanceof Bytes ? view : viewOf(view);
  },

  /**
   * @param {number} [start]
   * @param {number} [end]
   */
  slice(start, end) {
    return this.subarray(start, end);
  },

  /**
   * @param {ArrayBufferView} target
   * @param {unknown} [targetStart]
   * @param {unknown} [sourceStart]
   * @param {unknown} [sourceEnd]
   */
  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) validateBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) validateBytes(target, 'target');
    const size = this.byteLength;
    const to = position(targetStart, 'targetStart');
    const from =
      Number(sourceStart) < 0 ? Math.floor(Number(sourceStart)) : position(sourceStart, '');
    if (from < 0 || from > size)
      throw errors().outOfRange('sourceStart', `>= 0 && <= ${size}`, from);
    const end = sourceEnd === undefined ? size : position(sourceEnd, 'sourceEnd');
    const count = Math.min(Math.min(end, size) - from, target.byteLength - to);
    if (count <= 0) return 0;
    native.copy(this, from, from + count, target, to, to + count);
    return count;
  },

  /** @param {Uint8Array} other */
  equals(other) {
    validateBytes(other, 'otherBuffer');
    return this.byteLength === other.byteLength && native.compare(this, other) === 0;
  },

  /**
   * @param {Uint8Array} target
   * @param {number[]} bounds the start and end of the target, then of this buffer
   */
  compare(target, ...bounds) {
    validateBytes(target, 'target');
    if (bounds.length === 0) return native.compare(this, target);
    const other = part(target, 'target', bounds[0], bounds[1]);
    return native.compare(part(this, 'source', bounds[2], bounds[3]), other);
  },

  /** @param {Search} args */
  indexOf: function indexOf(...args) {
    return search(this, args[0], args[1], args[2], 1);
  },

  /** @param {Search} args */
  lastIndexOf: function lastIndexOf(...args) {
    return search(this, args[0], args[1], args[2], -1);
  },

  /** @param {Search} args */
  includes: function includes(...args) {
    return search(this, args[0], args[1], args[2], 1) !== -1;
  },

  /**
   * @param {unknown} value
   * @param {number} [start]
   * @param {number} [end]
   * @param {unknown} [encoding]
   */
  fill(value, start, end, encoding) {
    if (typeof value === 'string') {
      if (start === undefined || typeof start === 'string') [encoding, start] = [start, undefined];
      else if (typeof end === 'string') [encoding, end] = [end, undefined];
    }
    const pattern = patternOf(value, encoding);
    if (start === undefined || end === undefined) end = this.length;
    start = start === undefined ? 0 : start;
    validateInteger(start, 'offset', 0, MAX_LENGTH);
    validateInteger(end, 'end', 0, this.length);
    if (start >= end) return this;
    if (end > this.byteLength) throw bytes.outOfBounds();
    if (pattern.byteLength === 0) throw errors().invalidArgValue('value', value);
    native.fill(pattern, this, start, end);
    return this;
  },

  swap16: swapper(2),
  swap32: swapper(4),
  swap64: swapper(8),

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
};

module.exports = { methods };
