'use strict';

const RESULTS = {
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_NEED_DICT: 2,
  Z_ERRNO: -1,
  Z_STREAM_ERROR: -2,
  Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5,
  Z_VERSION_ERROR: -6,
};

/**
 * @param {number} first
 * @param {string} names
 */
const numbered = (first, names) =>
  Object.fromEntries(names.split(' ').map((name, index) => [name, first + index]));

/** @type {(name: string, min: number, max: number, usual: number) => Record<string, number>} */
const range = (name, min, max, usual) => ({
  [`Z_MIN_${name}`]: min,
  [`Z_MAX_${name}`]: max,
  [`Z_DEFAULT_${name}`]: usual,
});

/** @type {Readonly<Record<string, number>>} */
const constants = Object.freeze({
  ...numbered(0, 'Z_NO_FLUSH Z_PARTIAL_FLUSH Z_SYNC_FLUSH Z_FULL_FLUSH Z_FINISH Z_BLOCK'),
  ...RESULTS,
  ...numbered(-1, 'Z_DEFAULT_COMPRESSION Z_NO_COMPRESSION Z_BEST_SPEED'),
  Z_BEST_COMPRESSION: 9,
  ...numbered(0, 'Z_DEFAULT_STRATEGY Z_FILTERED Z_HUFFMAN_ONLY Z_RLE Z_FIXED'),
  ...numbered(1, 'DEFLATE INFLATE GZIP GUNZIP DEFLATERAW INFLATERAW UNZIP'),
  ...range('WINDOWBITS', 8, 15, 15),
  ...range('CHUNK', 64, Infinity, 16384),
  ...range('MEMLEVEL', 1, 9, 8),
  ...range('LEVEL', -1, 9, -1),
  // Packages read these as they load, whether or not they go on to use Brotli.
  ...numbered(0, 'BROTLI_OPERATION_PROCESS BROTLI_OPERATION_FLUSH BROTLI_OPERATION_FINISH'),
  ...numbered(0, 'BROTLI_PARAM_MODE BROTLI_PARAM_QUALITY BROTLI_PARAM_LGWIN'),
  ...numbered(0, 'BROTLI_MODE_GENERIC BROTLI_MODE_TEXT BROTLI_MODE_FONT'),
  BROTLI_PARAM_SIZE_HINT: 5,
  BROTLI_MIN_QUALITY: 0,
  BROTLI_MAX_QUALITY: 11,
});

/** Each result by name, and each name by result. */
const codes = Object.freeze({
  ...RESULTS,
  ...Object.fromEntries(Object.entries(RESULTS).map(([name, value]) => [value, name])),
});

module.exports = { codes, constants };
