'use strict';
// A codec with its checked options: what a zlib stream drives.

const { kMaxLength } = require('../../buffer');
const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType, outOfRange } = require('../errors');
const { validateNumber } = require('../validate');
const { constants: Z } = require('./constants');

const native = binding('zlib');
/** More than this a step would allocate for nothing, whatever chunkSize a program asks for. */
const LARGEST_STEP = 2 ** 20;

/**
 * @typedef {import('node:zlib').ZlibOptions} Options
 * @typedef {{ format: ZlibFormat, compresses: boolean }} Kind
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

/** @type {(value: number | undefined, name: string, usual: number) => number} */
const flushMode = (value, name, usual) => inRange(value, name, Z.Z_NO_FLUSH, Z.Z_BLOCK, usual);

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

class Engine {
  /** @type {Token<'Codec'> | undefined} */
  #codec;
  #compresses;

  /**
   * @param {Kind} kind
   * @param {Options} options
   */
  constructor(kind, options) {
    const windowBits = windowBitsOf(kind, options);
    this.level = inRange(options.level, 'options.level', -1, 9, Z.Z_DEFAULT_LEVEL);
    inRange(options.memLevel, 'options.memLevel', 1, 9, Z.Z_DEFAULT_MEMLEVEL);
    this.strategy = inRange(options.strategy, 'options.strategy', 0, Z.Z_FIXED, 0);
    const size = inRange(options.chunkSize, 'options.chunkSize', 64, Infinity, Z.Z_DEFAULT_CHUNK);
    this.stepSize = Math.min(Math.floor(size), LARGEST_STEP);
    this.flush = flushMode(options.flush, 'options.flush', Z.Z_NO_FLUSH);
    this.finishFlush = flushMode(options.finishFlush, 'options.finishFlush', Z.Z_FINISH);
    const max = kMaxLength;
    this.limit = inRange(options.maxOutputLength, 'options.maxOutputLength', 1, max, max);
    const { dictionary = new Uint8Array(0) } = options;
    if (!ArrayBuffer.isView(dictionary) && !isArrayBuffer(dictionary)) {
      const expected = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
      throw invalidArgType('options.dictionary', expected, dictionary);
    }
    this.#compresses = kind.compresses;
    this.#codec = kind.compresses
      ? native.compressor(kind.format, dictionary, windowBits, this.level, this.strategy)
      : native.decompressor(kind.format, dictionary);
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
    return native.step(this.#open(), input, flush, this.stepSize);
  }

  /**
   * @param {Uint8Array} input
   * @param {number} flush
   * @param {(result: ZlibResult) => void} callback
   */
  stepLater(input, flush, callback) {
    native.stepLater(this.#open(), input, flush, this.stepSize, callback);
  }

  /**
   * @param {number} level
   * @param {number} strategy
   */
  tune(level, strategy) {
    [this.level, this.strategy] = [level, strategy];
    if (this.#compresses) native.tune(this.#open(), level, strategy);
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

module.exports = { Engine, flushMode, inRange };
