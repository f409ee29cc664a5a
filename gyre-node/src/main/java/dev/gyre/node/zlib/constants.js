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

/**
 * Numbers names as a C enum does: from 0, each one more than the last, unless it says otherwise.
 * @param {string} prefix
 * @param {string} names
 */
function listed(prefix, names) {
  let next = 0;
  const entries = names
    .replaceAll('\n', ' ')
    .split(' ')
    .filter(Boolean)
    .map((entry) => {
      const [name, value = next] = entry.split('=');
      next = Number(value) + 1;
      return [prefix + name, Number(value)];
    });
  return Object.fromEntries(entries);
}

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
  ...numbered(8, 'BROTLI_DECODE BROTLI_ENCODE ZSTD_COMPRESS ZSTD_DECOMPRESS'),
  ...listed(
    'BROTLI_',
    `DEFAULT_MODE=0 MIN_QUALITY=0 MAX_QUALITY=11 DEFAULT_QUALITY=11 MIN_WINDOW_BITS=10
    MAX_WINDOW_BITS=24 LARGE_MAX_WINDOW_BITS=30 DEFAULT_WINDOW=22 MIN_INPUT_BLOCK_BITS=16
    MAX_INPUT_BLOCK_BITS=24`,
  ),
  ...listed('BROTLI_OPERATION_', 'PROCESS FLUSH FINISH EMIT_METADATA'),
  ...listed('BROTLI_MODE_', 'GENERIC TEXT FONT'),
  ...listed(
    'BROTLI_PARAM_',
    `MODE QUALITY LGWIN LGBLOCK DISABLE_LITERAL_CONTEXT_MODELING SIZE_HINT LARGE_WINDOW NPOSTFIX
    NDIRECT`,
  ),
  ...listed('BROTLI_DECODER_', 'NO_ERROR SUCCESS NEEDS_MORE_INPUT NEEDS_MORE_OUTPUT'),
  ...listed('BROTLI_DECODER_RESULT_', 'ERROR SUCCESS NEEDS_MORE_INPUT NEEDS_MORE_OUTPUT'),
  ...listed('BROTLI_DECODER_PARAM_', 'DISABLE_RING_BUFFER_REALLOCATION LARGE_WINDOW'),
  ...listed(
    'BROTLI_DECODER_ERROR_',
    `UNREACHABLE=-31 ALLOC_BLOCK_TYPE_TREES ALLOC_RING_BUFFER_2=-27 ALLOC_RING_BUFFER_1
    ALLOC_CONTEXT_MAP ALLOC_TREE_GROUPS=-22 ALLOC_CONTEXT_MODES INVALID_ARGUMENTS
    DICTIONARY_NOT_SET`,
  ),
  ...listed(
    'BROTLI_DECODER_ERROR_FORMAT_',
    `DISTANCE=-16 PADDING_2 PADDING_1 WINDOW_BITS DICTIONARY TRANSFORM BLOCK_LENGTH_2
    BLOCK_LENGTH_1 CONTEXT_MAP_REPEAT HUFFMAN_SPACE CL_SPACE SIMPLE_HUFFMAN_SAME
    SIMPLE_HUFFMAN_ALPHABET EXUBERANT_META_NIBBLE RESERVED EXUBERANT_NIBBLE`,
  ),
  ...listed(
    'ZSTD_',
    `e_continue e_flush e_end fast=1 dfast greedy lazy lazy2 btlazy2 btopt btultra btultra2
    d_windowLogMax=100 CLEVEL_DEFAULT=3`,
  ),
  ...listed(
    'ZSTD_c_',
    `compressionLevel=100 windowLog hashLog chainLog searchLog minMatch targetLength strategy
    enableLongDistanceMatching=160 ldmHashLog ldmMinMatch ldmBucketSizeLog ldmHashRateLog
    contentSizeFlag=200 checksumFlag dictIDFlag nbWorkers=400 jobSize overlapLog`,
  ),
  ...listed(
    'ZSTD_error_',
    `no_error GENERIC prefix_unknown=10 version_unsupported=12 frameParameter_unsupported=14
    frameParameter_windowTooLarge=16 corruption_detected=20 checksum_wrong=22
    literals_headerWrong=24 dictionary_corrupted=30 dictionary_wrong=32
    dictionaryCreation_failed=34 parameter_unsupported=40 parameter_combination_unsupported
    parameter_outOfBound tableLog_tooLarge=44 maxSymbolValue_tooLarge=46 maxSymbolValue_tooSmall=48
    stabilityCondition_notRespected=50 stage_wrong=60 init_missing=62 memory_allocation=64
    workSpace_tooSmall=66 dstSize_tooSmall=70 srcSize_wrong=72 dstBuffer_null=74
    noForwardProgress_destFull=80 noForwardProgress_inputEmpty=82`,
  ),
});

/** Each result by name, and each name by result. */
const codes = Object.freeze({
  ...RESULTS,
  ...Object.fromEntries(Object.entries(RESULTS).map(([name, value]) => [value, name])),
});

module.exports = { codes, constants };
