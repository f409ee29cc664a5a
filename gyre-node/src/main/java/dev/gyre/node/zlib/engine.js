'use strict';
// A codec with its checked options: what a zlib stream drives.

const { kMaxLength } = require('../buffer/buffer');
const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType, outOfRange } = require('../errors/errors');
const { validateInteger, validateNumber } = require('../errors/validate');
const { constants: Z } = require('./constants');

const native = binding('zlib');
/** More than this a step would allocate for nothing, whatever chunkSize a program asks for. */
const LARGEST_STEP = 2 ** 20;

/**
 * @typedef {import('node:zlib').ZlibOptions & import('node:zlib').BrotliOptions & {
 *   pledgedSrcSize?: number, rejectGarbageAfterEnd?: boolean }} Options
 * @typedef {{ format: ZlibFormat | 'BROTLI' | 'ZSTD', compresses: boolean }} Kind
 */

/**
 * Returns the value, or the usual one if it is undefined or NaN.
 * @param {number | undefined} value
 * @param {string} name
 * @param {number} min
 * @param {number} max
 * @param {number} usual
 */
function inRange(value, name, min, max, usual) {
  if (value === undefined || Number.isNaN(value)) return usual;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** The flush mode of `flush()`, the one that ends the data, and the highest. */
const DEFLATE_MODES = { full: Z.Z_FULL_FLUSH, end: Z.Z_FINISH, last: Z.Z_BLOCK };
/** @type {Record<string, typeof DEFLATE_MODES | undefined>} */
const FLUSH_MODES = {
  BROTLI: { full: 1, end: 2, last: Z.BROTLI_OPERATION_EMIT_METADATA },
  ZSTD: { full: 1, end: 2, last: Z.ZSTD_e_end },
};

/**
 * Gives a failure of zstd the name of its number.
 * @param {ZlibResult} result
 */
function named(result) {
  if (!(result instanceof Error) || Reflect.get(result, 'code') !== 'ZSTD_error') return result;
  const errno = Reflect.get(result, 'errno');
  const code = Object.keys(Z).find((name) => name.startsWith('ZSTD_error') && Z[name] === errno);
  return Object.assign(result, { code: code ?? 'ZSTD_error_GENERIC' });
}

/**
 * @param {Kind} kind
 * @param {Options} options
 */
function windowBitsOf({ format, compresses }, { windowBits }) {
  // For a reader, 0 means the size that the header gives.
  if (!compresses && format !== 'RAW' && !windowBits) return Z.Z_MAX_WINDOWBITS;
  const min = compresses && format === 'GZIP' ? 9 : 8;
  return inRange(windowBits, 'options.windowBits', min, 15, 15);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} start
 * @param {number} length
 * @param {string} name
 */
function rangeOf(bytes, start, length, name) {
  validateInteger(start, `${name} offset`, 0, bytes.byteLength);
  validateInteger(length, `${name} length`, 0, bytes.byteLength - start);
  return new Uint8Array(bytes.buffer, bytes.byteOffset + start, length);
}

class Engine {
  /** @type {Token<'Codec'> | undefined} */
  #codec;
  #tunable = false;
  #onError;
  level = Z.Z_DEFAULT_LEVEL;
  strategy = Z.Z_DEFAULT_STRATEGY;
  /** The room and the input that the last `writeSync` left. */
  leftOver = new Uint32Array(2);

  /**
   * @param {Kind} kind
   * @param {Options} options
   * @param {(error: Error) => void} onError hears of a failure in `writeSync`
   */
  constructor(kind, options, onError) {
    this.#onError = onError;
    const { format, compresses } = kind;
    const modes = (this.modes = FLUSH_MODES[format] ?? DEFLATE_MODES);
    const size = inRange(options.chunkSize, 'options.chunkSize', 64, Infinity, Z.Z_DEFAULT_CHUNK);
    this.stepSize = Math.min(Math.floor(size), LARGEST_STEP);
    this.flush = inRange(options.flush, 'options.flush', 0, modes.last, 0);
    this.finishFlush = inRange(
      options.finishFlush,
      'options.finishFlush',
      0,
      modes.last,
      modes.end,
    );
    const max = kMaxLength;
    this.limit = inRange(options.maxOutputLength, 'options.maxOutputLength', 1, max, max);
    this.rejectsJunk = options.rejectGarbageAfterEnd === true;
    const { dictionary = new Uint8Array(0) } = options;
    if (!ArrayBuffer.isView(dictionary) && !isArrayBuffer(dictionary)) {
      const expected = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
      throw invalidArgType('options.dictionary', expected, dictionary);
    }
    if (format === 'BROTLI' || format === 'ZSTD') {
      this.#codec = require('./native').openNative(format, compresses, options, dictionary);
      return;
    }
    const windowBits = windowBitsOf(kind, options);
    const level = (this.level = inRange(options.level, 'options.level', -1, 9, this.level));
    const memLevel = inRange(options.memLevel, 'options.memLevel', 1, 9, Z.Z_DEFAULT_MEMLEVEL);
    const strategy = (this.strategy = inRange(
      options.strategy,
      'options.strategy',
      0,
      Z.Z_FIXED,
      0,
    ));
    this.#tunable = compresses;
    this.#codec = compresses
      ? native.compressor(format, dictionary, { windowBits, memLevel, level, strategy })
      : native.decompressor(format, dictionary, windowBits);
  }

  #open() {
    if (this.#codec) return this.#codec;
    throw coded(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
  }

  /**
   * @param {Uint8Array} input
   * @param {number} flush
   */
  step(input, flush) {
    return named(native.step(undefined, this.#open(), input, flush, this.stepSize));
  }

  /**
   * @param {Uint8Array} input
   * @param {number} flush
   * @param {(result: ZlibResult) => void} callback
   */
  stepLater(input, flush, callback) {
    native.step(
      (error, result) => callback(error ?? named(result)),
      this.#open(),
      input,
      flush,
      this.stepSize,
    );
  }

  /**
   * Takes one step into a buffer of the caller's. Packages such as pngjs call this private method
   * of Node's, to stop before the input has been inflated in full.
   * @param {number} flush
   * @param {Uint8Array | null} input
   * @param {number} start
   * @param {number} length
   * @param {Uint8Array} output
   * @param {number} at
   * @param {number} room
   */
  writeSync(flush, input, start, length, output, at, room) {
    const source = input === null ? new Uint8Array(0) : rangeOf(input, start, length, 'input');
    const target = rangeOf(output, at, room, 'output');
    const result = native.step(undefined, this.#open(), source, flush, room);
    const [bytes, bytesRead] = result instanceof Error ? [new ArrayBuffer(0), 0] : result;
    target.set(new Uint8Array(bytes));
    this.leftOver.set([room - bytes.byteLength, source.length - bytesRead]);
    if (result instanceof Error) this.#onError(result);
  }

  /**
   * @param {number} level
   * @param {number} strategy
   */
  tune(level, strategy) {
    [this.level, this.strategy] = [level, strategy];
    if (this.#tunable) native.tune(this.#open(), level, strategy);
  }

  reset() {
    native.reset(this.#open());
  }

  close() {
    if (this.#codec) native.close(this.#codec);
    this.#codec = undefined;
  }

  /**
   * Returns the error for output of this length, if it is more than the options allow.
   * @param {number} length
   */
  refuse(length) {
    if (length <= this.limit) return undefined;
    const message = `Cannot create a Buffer larger than ${this.limit} bytes`;
    return coded(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }
}

module.exports = { Engine, inRange };
