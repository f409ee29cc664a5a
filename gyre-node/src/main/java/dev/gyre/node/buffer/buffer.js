'use strict';

const { Bytes, MAX_LENGTH } = require('./bytes');
const { statics } = require('./create');
const { defineLazy, defineLazyFunctions } = require('../lazy/lazy');
const { validateNumber } = require('../errors/validate');

const MAX_STRING_LENGTH = binding('buffer').maxStringLength;
const NUMBER_METHODS =
  'readInt8/0 writeInt8/1 readUInt8|readUint8/0 writeUInt8|writeUint8/1 readInt16LE/0 ' +
  'writeInt16LE/1 readInt32LE/0 writeInt32LE/1 readIntLE/2 writeIntLE/3 readBigInt64LE/0 ' +
  'writeBigInt64LE/1 readUInt16LE|readUint16LE/0 writeUInt16LE|writeUint16LE/1 ' +
  'readUInt32LE|readUint32LE/0 writeUInt32LE|writeUint32LE/1 readUIntLE|readUintLE/2 ' +
  'writeUIntLE|writeUintLE/3 readBigUInt64LE|readBigUint64LE/0 ' +
  'writeBigUInt64LE|writeBigUint64LE/1 readFloatLE/0 writeFloatLE/1 readDoubleLE/0 ' +
  'writeDoubleLE/1 readInt16BE/0 writeInt16BE/1 readInt32BE/0 writeInt32BE/1 readIntBE/2 ' +
  'writeIntBE/3 readBigInt64BE/0 writeBigInt64BE/1 readUInt16BE|readUint16BE/0 ' +
  'writeUInt16BE|writeUint16BE/1 readUInt32BE|readUint32BE/0 writeUInt32BE|writeUint32BE/1 ' +
  'readUIntBE|readUintBE/2 writeUIntBE|writeUintBE/3 readBigUInt64BE|readBigUint64BE/0 ' +
  'writeBigUInt64BE|writeBigUint64BE/1 readFloatBE/0 writeFloatBE/1 readDoubleBE/0 ' +
  'writeDoubleBE/1';
let inspectMaxBytes = 50;

/**
 * The old way to make one, with or without `new`.
 * @param {unknown} value
 * @param {unknown} [encodingOrOffset]
 * @param {unknown} [length]
 */
function Buffer(value, encodingOrOffset, length) {
  require('../util/call-sites').warnOwnCode(
    'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.',
    'DEP0005',
  );
  if (typeof value !== 'number') return statics.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') {
    throw require('../errors/errors').invalidArgType('string', 'string', value);
  }
  return statics.alloc(value);
}

/** @param {number} size */
function SlowBuffer(size) {
  const message = 'SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()';
  require('../util/functions').warnOnce(message, 'DEP0030');
  return statics.alloc(size);
}

/**
 * @this {Uint8Array}
 * @param {number} [depth]
 * @param {import('node:util').InspectOptions} [options]
 */
function inspect(depth, options) {
  return require('./inspect').inspectBuffer(this, inspectMaxBytes, options);
}

/** @param {string} name */
const alias = (name) => ({
  enumerable: true,
  /** @this {object} */
  get() {
    return ArrayBuffer.isView(this) ? Reflect.get(this, name) : undefined;
  },
});

defineLazyFunctions(Bytes.prototype, NUMBER_METHODS, (name) => require('./numbers').methods[name]);
Object.assign(Bytes.prototype, require('./ranges').methods, require('./text').methods, {
  constructor: Buffer,
  inspect,
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
});
Object.defineProperties(Bytes.prototype, { parent: alias('buffer'), offset: alias('byteOffset') });
Object.assign(Buffer, statics, { prototype: Bytes.prototype });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer, Uint8Array);
Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);

const api = {
  Buffer,
  SlowBuffer,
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

const convert = () => require('./convert');
defineLazy(api, {
  Blob: () => require('./blob').Blob,
  File: () => require('./blob').File,
  atob: () => convert().atob,
  btoa: () => convert().btoa,
  isAscii: () => convert().isAscii,
  isUtf8: () => convert().isUtf8,
  resolveObjectURL: () => require('../url/object-urls').resolveObjectURL,
  transcode: () => convert().transcode,
});

module.exports = /** @type {typeof import('node:buffer')} */ (/** @type {unknown} */ (api));
