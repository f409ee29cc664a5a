'use strict';

const { Bytes, MAX_LENGTH } = require('./internal/buffer/bytes');
const { statics } = require('./internal/buffer/create');
const { defineLazy } = require('./internal/lazy');
const { validateNumber } = require('./internal/validate');

const MAX_STRING_LENGTH = binding('buffer').maxStringLength;
let inspectMaxBytes = 50;

/**
 * The old way to make one, with or without `new`.
 * @param {unknown} value
 * @param {unknown} [encodingOrOffset]
 * @param {unknown} [length]
 */
function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return statics.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') {
    throw require('./internal/errors').invalidArgType('string', 'string', value);
  }
  return statics.alloc(value);
}

/** @param {number} size */
function SlowBuffer(size) {
  return statics.alloc(size);
}

/**
 * @this {Uint8Array}
 * @param {number} [depth]
 * @param {import('node:util').InspectOptions} [options]
 */
function inspect(depth, options) {
  return require('./internal/buffer/inspect').inspectBuffer(this, inspectMaxBytes, options);
}

/** @param {string} name */
const alias = (name) => ({
  enumerable: true,
  /** @this {object} */
  get() {
    return ArrayBuffer.isView(this) ? Reflect.get(this, name) : undefined;
  },
});

Object.assign(
  Bytes.prototype,
  require('./internal/buffer/numbers').methods,
  require('./internal/buffer/ranges').methods,
  require('./internal/buffer/text').methods,
  { constructor: Buffer, inspect, [Symbol.for('nodejs.util.inspect.custom')]: inspect },
);
Object.defineProperties(Bytes.prototype, { parent: alias('buffer'), offset: alias('byteOffset') });
Object.assign(Buffer, statics, { prototype: Bytes.prototype });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);

const api = {
  Buffer,
  SlowBuffer,
  resolveObjectURL() {
    throw require('./internal/errors').notBuilt('buffer.resolveObjectURL');
  },
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(limit) {
    validateNumber(limit, 'INSPECT_MAX_BYTES', 0);
    inspectMaxBytes = limit;
  },
};

const convert = () => require('./internal/buffer/convert');
defineLazy(api, {
  Blob: () => require('./internal/buffer/blob').Blob,
  File: () => require('./internal/buffer/blob').File,
  atob: () => convert().atob,
  btoa: () => convert().btoa,
  isAscii: () => convert().isAscii,
  isUtf8: () => convert().isUtf8,
  transcode: () => convert().transcode,
});

module.exports = /** @type {typeof import('node:buffer')} */ (/** @type {unknown} */ (api));
