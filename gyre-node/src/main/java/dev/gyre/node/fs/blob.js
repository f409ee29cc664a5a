'use strict';
// A Blob whose bytes stay in a file until they are read, so that a file of any size can be sent.

const { blobOver } = require('../buffer/blob');
const { validateObject, validateString } = require('../errors/validate');
const { toPath } = require('./arguments');

const { closeSync, fstatSync, openSync, readSync } = /** @type {typeof import('node:fs')} */ (
  Object.assign(Object(), require('./descriptors'), require('./status'), require('./transfers'))
);

/**
 * @template T
 * @param {string} path
 * @param {(fd: number, version: string, size: number) => T} use
 */
function withFile(path, use) {
  const fd = openSync(path, 'r');
  try {
    const { size, mtimeMs } = fstatSync(fd);
    return use(fd, `${size} ${mtimeMs}`, size);
  } finally {
    closeSync(fd);
  }
}

/**
 * A range of a file as it was when the Blob was made.
 * @param {string} path
 * @param {string} version
 * @param {number} start
 * @param {number} length
 * @returns {import('../buffer/blob').Stored}
 */
const rangeOf = (path, version, start, length) => ({
  length,
  subarray: (from, to) => rangeOf(path, version, start + from, to - from),
  read() {
    const bytes = new Uint8Array(length);
    try {
      withFile(path, (fd, found) => {
        if (found !== version) throw new Error('The file has changed');
        for (let at = 0, count; at < length; at += count) {
          count = readSync(fd, bytes, at, length - at, start + at);
          if (count === 0) throw new Error('The file has changed');
        }
      });
    } catch (cause) {
      throw new DOMException('The blob could not be read', { name: 'NotReadableError', cause });
    }
    return bytes;
  },
});

/**
 * @param {FsPath} given
 * @param {{ type?: string }} [options]
 */
function openAsBlob(given, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = require('node:path').resolve(toPath(given));
  const whole = withFile(path, (fd, version, size) => rangeOf(path, version, 0, size));
  return Promise.resolve(blobOver([whole], type));
}

module.exports = { openAsBlob };
