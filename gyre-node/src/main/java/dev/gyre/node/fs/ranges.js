'use strict';
// Works out which bytes a read or a write concerns, from the many ways in which Node lets one say.

const { validateInteger, validateObject } = require('../errors/validate');
const { MAX_INT32, isUtf8 } = require('./arguments');

const errors = () => require('../errors/errors');
const buffers = () => require('../buffer/buffer').Buffer;

const system = binding('fs');

/**
 * @typedef {number | bigint | null | undefined} Position
 * @typedef {{ offset?: number, length?: number, position?: Position }} Span
 * @typedef {Span & { buffer?: ArrayBufferView }} ReadOptions
 * @typedef {{ buffer: ArrayBufferView, offset: number, length: number, position: number }} Range
 */

const CURRENT = -1;

/** @param {unknown} buffer */
function validateBuffer(buffer) {
  if (ArrayBuffer.isView(buffer)) return;
  throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
}

/** @param {unknown} views */
function validateBuffers(views) {
  if (Array.isArray(views) && Array.from(views).every(ArrayBuffer.isView)) return;
  throw errors().invalidArgType('buffers', 'ArrayBufferView[]', views);
}

/**
 * @param {unknown} data
 * @param {string} name
 */
function validateData(data, name) {
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return;
  throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

/**
 * Everything but a read takes what is not a usable position for the current one.
 * @param {unknown} position
 */
const lenient = (position) => (Number.isSafeInteger(position) ? Number(position) : CURRENT);

/**
 * @param {Position} position
 * @param {number} length
 */
function strict(position, length) {
  if (position === undefined || position === null) return CURRENT;
  if (typeof position === 'number') {
    validateInteger(position, 'position', -1);
  } else if (typeof position !== 'bigint') {
    throw errors().invalidArgType('position', ['integer', 'bigint'], position);
  } else {
    const max = 2n ** 63n - 1n - BigInt(length);
    if (position < -1n || position > max) {
      throw errors().outOfRange('position', `>= -1 && <= ${max}`, position);
    }
  }
  return Number(position);
}

/**
 * @param {ArrayBufferView} buffer
 * @param {number} offset
 * @param {number} length
 */
function validateLength(buffer, offset, length) {
  const room = buffer.byteLength - offset;
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (length > room) throw errors().outOfRange('length', `<= ${room}`, length);
}

/**
 * @param {ArrayBufferView} buffer
 * @param {number | null | undefined} offset
 * @param {number | null | undefined} wanted
 * @param {Position} at
 * @returns {Range}
 */
function readRange(buffer, offset, wanted, at) {
  validateBuffer(buffer);
  validateInteger((offset ??= 0), 'offset', 0);
  const length = Number(wanted) | 0;
  const position = strict(at, length);
  if (length !== 0) {
    if (buffer.byteLength === 0) {
      throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
    }
    validateLength(buffer, offset, length);
  }
  return { buffer, offset, length, position };
}

/**
 * @param {ArrayBufferView} buffer
 * @param {Span | null | undefined} options
 */
function readRangeIn(buffer, options) {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  validateBuffer(buffer);
  const { offset = 0, length = buffer.byteLength - offset, position } = options ?? {};
  return readRange(buffer, offset, length, position);
}

/**
 * Accepts a buffer, or options that may hold one.
 * @param {ArrayBufferView | ReadOptions | null | undefined} given
 */
function readRangeOf(given) {
  if (ArrayBuffer.isView(given)) return readRangeIn(given, undefined);
  const { buffer = buffers().alloc(16384) } = given ?? {};
  return readRangeIn(buffer, given);
}

/**
 * @param {ArrayBufferView} buffer
 * @param {Span | number | null | undefined} first
 * @param {unknown} wanted
 * @param {unknown} position
 * @returns {Range}
 */
function writeRange(buffer, first, wanted, position) {
  if (typeof first === 'object') {
    // Null counts as empty options, and the arguments after it are passed over.
    const options = first ?? {};
    const { offset } = options;
    if (typeof offset === 'object' && offset !== null) validateInteger(offset, 'offset');
    return writeRange(buffer, offset ?? 0, options.length, options.position);
  }
  const offset = first ?? 0;
  validateInteger(offset, 'offset', 0);
  if (offset > buffer.byteLength)
    throw errors().outOfRange('offset', `<= ${buffer.byteLength}`, offset);
  const length = typeof wanted === 'number' ? wanted : buffer.byteLength - offset;
  validateLength(buffer, offset, length);
  validateInteger(length, 'length', 0, MAX_INT32);
  return { buffer, offset, length, position: lenient(position) };
}

/** @type {FsCall<[fd: number, range: Range], number>} */
const read = (done, fd, { buffer, offset, length, position }) =>
  system.read(done, fd, buffer, offset, length, position);

/**
 * Takes bytes with an offset, a length and a position, or text with a position and an encoding.
 * @type {FsCall<[fd: number, data: ArrayBufferView | string, ...rest: any[]], number>}
 */
function write(done, fd, data, ...rest) {
  validateData(data, 'buffer');
  if (typeof data !== 'string') {
    const { offset, length, position } = writeRange(data, rest[0], rest[1], rest[2]);
    return system.write(done, fd, data, offset, length, position);
  }
  const [position, encoding] = rest;
  if (!encoding || isUtf8(encoding) || !buffers().isEncoding(encoding)) {
    return system.writeText(done, fd, data, lenient(position));
  }
  if (encoding.toLowerCase() === 'hex' && data.length % 2 !== 0) {
    const reason = `is invalid for data of length ${data.length}`;
    throw errors().invalidArgValue('encoding', encoding, reason);
  }
  const bytes = buffers().from(data, encoding);
  return system.write(done, fd, bytes, 0, bytes.length, lenient(position));
}

/** @type {FsCall<[fd: number, views: ArrayBufferView[], position?: unknown], number>} */
function readv(done, fd, views, position) {
  validateBuffers(views);
  return system.readv(done, fd, views, lenient(position));
}

/** @type {FsCall<[fd: number, views: ArrayBufferView[], position?: unknown], number>} */
function writev(done, fd, views, position) {
  validateBuffers(views);
  return system.writev(done, fd, views, lenient(position));
}

/** @param {unknown} views */
const isEmptyList = (views) => Array.isArray(views) && views.length === 0;

module.exports = {
  calls: { read, readv, write, writev },
  isEmptyList,
  readRange,
  readRangeIn,
  readRangeOf,
  validateData,
};
