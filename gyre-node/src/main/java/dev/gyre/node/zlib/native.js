'use strict';
// The options of Brotli and zstd.

const { coded, invalidArgType } = require('../errors/errors');
const { constants: Z } = require('./constants');

/** @typedef {import('./engine').Options} Options */

/**
 * @param {'BROTLI' | 'ZSTD'} library
 * @param {boolean} compresses
 * @param {Options['params']} params
 */
function parametersOf(library, compresses, params) {
  const zstdLast = compresses ? Z.ZSTD_c_overlapLog : Z.ZSTD_d_windowLogMax;
  const [name, last] = library === 'ZSTD' ? ['zstd', zstdLast] : ['Brotli', Z.BROTLI_PARAM_NDIRECT];
  const seen = new Set();
  return Object.entries(params ?? {}).map(([text, value]) => {
    const key = Number(text);
    if (!Number.isInteger(key) || key < 0 || key > last || seen.has(key)) {
      const message = `${text} is not a valid ${name} parameter`;
      throw coded(RangeError, `ERR_${library}_INVALID_PARAM`, message);
    }
    seen.add(key);
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'number', value);
    }
    return { key, value: Number(value) | 0 };
  });
}

/**
 * @param {'BROTLI' | 'ZSTD'} library
 * @param {boolean} compresses
 * @param {Options} options
 * @param {ArrayBufferView | ArrayBuffer} dictionary
 */
function openNative(library, compresses, { params, pledgedSrcSize }, dictionary) {
  const parameters = parametersOf(library, compresses, params);
  if (library === 'ZSTD' && Number(pledgedSrcSize) < 0) {
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', 'pledgedSrcSize may not be negative');
  }
  const pledgedSize = typeof pledgedSrcSize === 'number' ? pledgedSrcSize : -1;
  return binding('zlib').openNative({ library, compresses, parameters, dictionary, pledgedSize });
}

module.exports = { openNative };
