'use strict';

const { Buffer } = require('../buffer/buffer');
const { isArrayBuffer, viewOf } = require('../buffer/bytes');
const { invalidArgType } = require('../errors/errors');
const { validateFunction, validateInteger } = require('../errors/validate');
const { codes, constants } = require('./constants');
const { Zlib, engineOf } = require('./stream');

/**
 * @typedef {import('./stream').ZlibStream & {
 *   close(): void, _processChunk(input: Buffer, flush: number): Buffer }} ZlibStream
 * @typedef {import('./engine').Options} Options
 */

/** @param {unknown} input */
function bytesOf(input) {
  if (typeof input === 'string') return Buffer.from(input);
  if (isArrayBuffer(input)) return Buffer.from(input);
  if (ArrayBuffer.isView(input)) return viewOf(input);
  const expected = ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
  throw invalidArgType('buffer', expected, input);
}

/**
 * @param {ZlibStream} engine
 * @param {Buffer} buffer
 * @param {Options} [options]
 */
const resultOf = (engine, buffer, options) => (options?.info ? { buffer, engine } : buffer);

/**
 * @param {ZlibStream} stream
 * @param {unknown} input
 * @param {Options | undefined} options
 * @param {AnyFunction} callback
 */
function convertLater(stream, input, options, callback) {
  validateFunction(callback, 'callback');
  /** @type {Buffer[]} */
  const chunks = [];
  let length = 0;
  stream.on('error', callback);
  stream.on('data', (chunk) => {
    const refusal = engineOf(stream).refuse((length += chunk.length));
    if (refusal) stream.destroy(refusal);
    else chunks.push(chunk);
  });
  stream.on('end', () => {
    stream.close();
    callback(null, resultOf(stream, Buffer.concat(chunks), options));
  });
  stream.end(isArrayBuffer(input) ? bytesOf(input) : input);
}

/**
 * @param {string | ArrayBufferView} data
 * @param {number} [value]
 */
function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateInteger(value, 'value', 0, 2 ** 32 - 1);
  return binding('zlib').crc32(bytesOf(data), value);
}

/** @type {Record<string, unknown>} */
const api = { crc32 };

/** @param {string} name such as Gzip, which gives Gzip, createGzip, gzip and gzipSync */
function exportsFor(name) {
  const verb = name[0].toLowerCase() + name.slice(1);
  return [name, `create${name}`, verb, `${verb}Sync`];
}

/** @type {(name: string, format: import('./engine').Kind['format'], compresses: boolean) => void} */
const define = (name, format, compresses) => {
  /**
   * @this {unknown}
   * @param {Options} [options]
   * @returns {unknown}
   */
  function Class(options) {
    if (!(this instanceof Class)) {
      const message = `Instantiating ${name} without the 'new' keyword has been deprecated.`;
      require('../util/functions').warnOnce(message, 'DEP0184');
      return create(options);
    }
    return Reflect.apply(Zlib, this, [{ format, compresses }, options ?? {}]);
  }
  Object.defineProperty(Class, 'name', { value: name });
  Object.setPrototypeOf(Class, Zlib);
  Object.setPrototypeOf(Class.prototype, Zlib.prototype);

  /** @type {(options?: Options) => ZlibStream} */
  const create = (options) => Reflect.construct(Class, [options]);

  /** @type {(input: unknown, options: Options | AnyFunction, callback: AnyFunction) => void} */
  const later = (input, options, callback) => {
    if (typeof options === 'function') convertLater(create(), input, undefined, options);
    else convertLater(create(options), input, options, callback);
  };

  /** @type {(input: unknown, options?: Options) => unknown} */
  const now = (input, options) => {
    const stream = create(options);
    const output = stream._processChunk(bytesOf(input), engineOf(stream).finishFlush);
    return resultOf(stream, output, options);
  };
  const members = [Class, create, later, now];
  exportsFor(name).forEach((key, index) => (api[key] = members[index]));
};

define('Deflate', 'ZLIB', true);
define('Inflate', 'ZLIB', false);
define('Gzip', 'GZIP', true);
define('Gunzip', 'GZIP', false);
define('DeflateRaw', 'RAW', true);
define('InflateRaw', 'RAW', false);
define('Unzip', 'EITHER', false);
define('BrotliCompress', 'BROTLI', true);
define('BrotliDecompress', 'BROTLI', false);
define('ZstdCompress', 'ZSTD', true);
define('ZstdDecompress', 'ZSTD', false);

// The constants are also on the module itself, where old packages look for them.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(api, name, { value });
}
Object.defineProperties(api, {
  constants: { value: constants, enumerable: true },
  codes: { value: codes, enumerable: true },
});

module.exports = api;
