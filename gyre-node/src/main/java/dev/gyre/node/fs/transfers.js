'use strict';
// read, write, readv and writev. Their callbacks also get back the buffer, even with an error.

const { validateFunction } = require('../errors/validate');
const { toFd } = require('./arguments');
const { withCallback } = require('./forms');
const {
  calls,
  isEmptyList,
  readRange,
  readRangeIn,
  readRangeOf,
  validateData,
} = require('./ranges');

/** @typedef {(error: Error | null, count: number, data: unknown) => void} Callback */

/**
 * @param {AnyFunction} callback
 * @param {unknown} data
 * @returns {FsCallback<number>}
 */
const echoing = (callback, data) => (error, count) => callback(error, count ?? 0, data);

/**
 * The number of arguments tells which of its forms was meant.
 * @param {number} fd
 * @param {any[]} rest
 */
function read(fd, ...rest) {
  fd = toFd(fd);
  const [buffer, offset, length, position] = rest;
  let range;
  if (rest.length > 3) range = readRange(buffer, offset, length, position);
  else if (rest.length === 3) range = readRangeIn(buffer, offset);
  else range = readRangeOf(rest.length === 2 ? buffer : undefined);
  const callback = rest.length > 3 ? rest[4] : rest.at(-1);
  validateFunction(callback, 'cb');
  if (range.length === 0) process.nextTick(callback, null, 0, range.buffer);
  else calls.read(echoing(callback, range.buffer), fd, range);
}

/**
 * @param {number} fd
 * @param {ArrayBufferView} buffer
 * @param {any[]} rest
 */
function readSync(fd, buffer, ...rest) {
  const hasOptions = rest.length <= 1 || typeof rest[0] === 'object';
  const range = hasOptions
    ? readRangeIn(buffer, rest[0])
    : readRange(buffer, rest[0], rest[1], rest[2]);
  return range.length === 0 ? 0 : calls.read(undefined, toFd(fd), range);
}

const writeWithCallback = withCallback((done, fd, data, ...rest) => {
  calls.write(echoing(/** @type {Callback} */ (done), data), fd, data, ...rest);
}, 2);

/**
 * @param {number} fd
 * @param {ArrayBufferView | string} data
 * @param {unknown[]} rest
 */
function write(fd, data, ...rest) {
  fd = toFd(fd);
  validateData(data, 'buffer');
  writeWithCallback(fd, data, ...rest);
}

/**
 * @param {number} fd
 * @param {ArrayBufferView | string} data
 * @param {unknown[]} rest
 */
const writeSync = (fd, data, ...rest) => calls.write(undefined, toFd(fd), data, ...rest);

const readv = withCallback((done, fd, views, position) => {
  calls.readv(echoing(/** @type {Callback} */ (done), views), toFd(fd), views, position);
}, 2);

/** @type {(fd: number, views: ArrayBufferView[], position?: number) => number} */
const readvSync = (fd, views, position) => calls.readv(undefined, toFd(fd), views, position);

const writev = withCallback((done, fd, views, position) => {
  const callback = /** @type {Callback} */ (done);
  fd = toFd(fd);
  if (isEmptyList(views)) process.nextTick(callback, null, 0, views);
  else calls.writev(echoing(callback, views), fd, views, position);
}, 2);

/** @type {(fd: number, views: ArrayBufferView[], position?: number) => number} */
const writevSync = (fd, views, position) =>
  isEmptyList(views) ? 0 : calls.writev(undefined, toFd(fd), views, position);

module.exports = { read, readSync, readv, readvSync, write, writeSync, writev, writevSync };
