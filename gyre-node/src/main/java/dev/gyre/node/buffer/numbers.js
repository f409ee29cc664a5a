'use strict';
// A Buffer's methods that read and write numbers: readUInt8, writeDoubleBE and so on.

const { validateNumber } = require('../errors/validate');
const { outOfBounds } = require('./bytes');

const errors = () => require('../errors/errors');
const scratch = new DataView(new ArrayBuffer(8));

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} min
 * @param {number} max
 */
function refusal(value, name, min, max) {
  validateNumber(value, name);
  if (Math.floor(Number(value)) !== value) return errors().outOfRange(name, 'an integer', value);
  return max < 0 ? outOfBounds() : errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {number} size
 */
function checkOffset(bytes, offset, size) {
  if (!Number.isInteger(offset) || offset < 0 || offset + size > bytes.length) {
    throw refusal(offset, 'offset', 0, bytes.length - size);
  }
}

/** @param {number} size */
function checkSize(size) {
  if (!Number.isInteger(size) || size < 1 || size > 6) throw refusal(size, 'byteLength', 1, 6);
}

/**
 * @param {number | bigint} value
 * @param {number} size
 * @param {boolean} signed
 */
function valueOutOfRange(value, size, signed) {
  const bits = size * 8 - Number(signed);
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range =
    size > 4
      ? `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}`
      : `>= ${signed ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`;
  return errors().outOfRange('value', range, value);
}

/** How many values fit in each number of bytes. */
const COUNTS = [1, 2 ** 8, 2 ** 16, 2 ** 24, 2 ** 32, 2 ** 40, 2 ** 48];

/** @typedef {[offset: number, size: number, little: boolean, signed: boolean]} Field */

/** @type {(bytes: Uint8Array, ...field: Field) => number} */
const readInteger = (bytes, offset, size, little, signed) => {
  checkOffset(bytes, offset, size);
  // The lowest 32 bits are kept apart, since whole numbers of that size are far quicker.
  let low = 0;
  let high = 0;
  for (let i = 0; i < size; i++) {
    const byte = bytes[offset + (little ? i : size - 1 - i)];
    if (i < 4) low |= byte << (8 * i);
    else high |= byte << (8 * (i - 4));
  }
  const value = size > 4 ? high * COUNTS[4] + (low >>> 0) : low >>> 0;
  return signed && value >= COUNTS[size] / 2 ? value - COUNTS[size] : value;
};

/** @type {(bytes: Uint8Array, value: number, ...field: Field) => number} */
const writeInteger = (bytes, value, offset, size, little, signed) => {
  const min = signed ? -COUNTS[size] / 2 : 0;
  if (value < min || value > min + COUNTS[size] - 1) throw valueOutOfRange(value, size, signed);
  checkOffset(bytes, offset, size);
  const low = value | 0;
  const high = size > 4 ? Math.floor(Math.trunc(value) / COUNTS[4]) | 0 : 0;
  for (let i = 0; i < size; i++) {
    bytes[offset + (little ? i : size - 1 - i)] = i < 4 ? low >> (8 * i) : high >> (8 * (i - 4));
  }
  return offset + size;
};

/** @type {(bytes: Uint8Array, offset: number, size: number) => void} */
const unload = (bytes, offset, size) => {
  for (let i = 0; i < size; i++) bytes[offset + i] = scratch.getUint8(i);
};

/** @type {Record<string, Function>} */
const methods = {};

/**
 * @param {string} name
 * @param {(this: Uint8Array, offset: number, size: number) => unknown} read
 * @param {(this: Uint8Array, value: never, offset: number, size: number) => number} write
 */
function define(name, read, write) {
  methods[`read${name}`] = read;
  methods[`write${name}`] = write;
}

/** @type {(name: string, size: number, little: boolean, signed: boolean) => void} */
const defineInteger = (name, size, little, signed) =>
  define(
    name,
    function (offset = 0) {
      return readInteger(this, offset, size, little, signed);
    },
    function (value, offset = 0) {
      return writeInteger(this, +value, offset, size, little, signed);
    },
  );

/** @type {(name: string, little: boolean, signed: boolean) => void} */
const defineSized = (name, little, signed) =>
  define(
    name,
    function (offset, size) {
      if (offset === undefined) validateNumber(offset, 'offset');
      checkSize(size);
      return readInteger(this, offset, size, little, signed);
    },
    function (value, offset, size) {
      checkSize(size);
      return writeInteger(this, +value, offset, size, little, signed);
    },
  );

/**
 * Defines the methods for a type that goes through a DataView.
 * @param {string} name
 * @param {number} size
 * @param {() => number | bigint} get
 * @param {(value: never) => void} set
 */
const defineWide = (name, size, get, set) =>
  define(
    name,
    function (offset = 0) {
      checkOffset(this, offset, size);
      for (let i = 0; i < size; i++) scratch.setUint8(i, this[offset + i]);
      return get();
    },
    function (value, offset = 0) {
      set(value);
      checkOffset(this, offset, size);
      unload(this, offset, size);
      return offset + size;
    },
  );

/** @type {(name: string, little: boolean, signed: boolean) => void} */
const defineBig = (name, little, signed) =>
  defineWide(
    name,
    8,
    () => (signed ? scratch.getBigInt64(0, little) : scratch.getBigUint64(0, little)),
    (value) => {
      if (typeof value !== 'bigint') throw errors().invalidArgType('value', 'bigint', value);
      const min = signed ? -(2n ** 63n) : 0n;
      if (value < min || value >= min + 2n ** 64n) throw valueOutOfRange(value, 8, signed);
      scratch.setBigInt64(0, value, little);
    },
  );

defineInteger('Int8', 1, false, true);
defineInteger('UInt8', 1, false, false);
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['Int', 'UInt']) {
    const signed = type === 'Int';
    defineInteger(`${type}16${order}`, 2, little, signed);
    defineInteger(`${type}32${order}`, 4, little, signed);
    defineSized(`${type}${order}`, little, signed);
    defineBig(`Big${type}64${order}`, little, signed);
  }
  defineWide(
    `Float${order}`,
    4,
    () => scratch.getFloat32(0, little),
    (value) => scratch.setFloat32(0, value, little),
  );
  defineWide(
    `Double${order}`,
    8,
    () => scratch.getFloat64(0, little),
    (value) => scratch.setFloat64(0, value, little),
  );
}

module.exports = { methods };
