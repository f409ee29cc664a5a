'use strict';
// Whole-file writes. They go through the public functions, which packages and tests replace.

const { validateBoolean, validateFunction, validateInteger } = require('../errors/validate');
const { isFd, isUtf8, toOptions } = require('./arguments');
const { withCallback } = require('./forms');
const { fs, originals } = require('./exported');
const { validateData } = require('./ranges');

const system = binding('fs');
const failures = () => require('./failures');

/**
 * @typedef {NodeJS.ArrayBufferView | string} Data
 * @typedef {(error: Error | null) => void} Callback
 */

/**
 * @param {FsGivenOptions} given
 * @param {'w' | 'a'} usualFlag
 */
function toWriteOptions(given, usualFlag) {
  const { encoding, flag, flush, mode, signal } = toOptions(given);
  validateBoolean(flush ?? false, 'options.flush');
  return {
    encoding: /** @type {BufferEncoding} */ (encoding || 'utf8'),
    flag: flag || usualFlag,
    flush,
    mode,
    signal,
  };
}

/**
 * @param {Data} data
 * @param {BufferEncoding} encoding
 */
function toBytes(data, encoding) {
  validateData(data, 'data');
  return typeof data === 'string' ? require('../buffer/buffer').Buffer.from(data, encoding) : data;
}

/**
 * Called when a callback has only made the next call. That is all that it did, unless it looked at
 * a signal or the program has replaced one of the functions.
 * @param {FsOptions} options
 */
function markInnerStep({ signal }) {
  const used = [fs.open, fs.write, fs.ftruncate, fs.fsync, fs.close];
  if (!signal && used.every((each) => originals.includes(each))) system.markInnerStep();
}

/**
 * Opens a file, has it worked on, and closes it however that ends.
 * @param {FsPath} path
 * @param {FsOptions} options
 * @param {(fd: number, finished: Callback) => void} work
 * @param {Callback} callback
 */
function withOpenFile(path, options, work, callback) {
  fs.open(path, options.flag, options.mode, function afterOpen(refused, fd) {
    if (refused) return callback(refused);
    work(fd, (failure) => {
      fs.close(
        fd,
        failure ? (error) => callback(failures().withClosing(failure, error)) : callback,
      );
      markInnerStep(options);
    });
    markInnerStep(options);
  });
}

/**
 * @param {number} fd
 * @param {NodeJS.ArrayBufferView} bytes
 * @param {FsOptions} options
 * @param {Callback} finished
 */
function writeFrom(fd, bytes, options, finished, offset = 0) {
  if (options.signal?.aborted) return finished(failures().aborted(options.signal));
  fs.write(fd, bytes, offset, bytes.byteLength - offset, null, function afterWrite(error, count) {
    if (error) return finished(error);
    const end = offset + count;
    if (end < bytes.byteLength) writeFrom(fd, bytes, options, finished, end);
    else if (options.flush) fs.fsync(fd, finished);
    else return finished(null);
    markInnerStep(options);
  });
}

/**
 * @param {'w' | 'a'} usualFlag
 * @returns {(path: FsPath | number, data: Data, given: any, callback: Callback) => void}
 */
const writer = (usualFlag) => (path, data, given, callback) => {
  callback ||= given;
  validateFunction(callback, 'cb');
  const options = toWriteOptions(given, usualFlag);
  const bytes = toBytes(data, options.encoding);
  if (isFd(path)) writeFrom(path, bytes, options, callback);
  else if (options.signal?.aborted) callback(failures().aborted(options.signal));
  else
    withOpenFile(
      path,
      options,
      (fd, finished) => writeFrom(fd, bytes, options, finished),
      callback,
    );
};

/** @type {(fd: number, bytes: NodeJS.ArrayBufferView, from: number) => void} */
function writeBytes(fd, bytes, from) {
  for (let at = from; at < bytes.byteLength;) at += fs.writeSync(fd, bytes, at);
}

/**
 * A write may take only a part, as when the disk fills up. The next one then says why.
 * @type {(fd: number, text: string) => void}
 */
function writeText(fd, text) {
  const written = fs.writeSync(fd, text);
  if (written < system.sizeOfText(text)) writeBytes(fd, toBytes(text, 'utf8'), written);
}

/**
 * @param {'w' | 'a'} usualFlag
 * @returns {(path: FsPath | number, data: Data, given?: FsGivenOptions) => void}
 */
const syncWriter = (usualFlag) => (path, data, given) => {
  const { encoding, flag, flush, mode } = toWriteOptions(given, usualFlag);
  const contents = typeof data === 'string' && isUtf8(encoding) ? data : toBytes(data, encoding);
  const fd = isFd(path) ? path : fs.openSync(path, flag, mode);
  try {
    if (typeof contents === 'string') writeText(fd, contents);
    else writeBytes(fd, contents, 0);
    if (flush) fs.fsyncSync(fd);
  } finally {
    if (fd !== path) fs.closeSync(fd);
  }
};

const truncate = withCallback(
  (done, path, length = 0) => {
    validateInteger(length, 'len');
    const callback = /** @type {Callback} */ (done);
    withOpenFile(
      path,
      { flag: 'r+' },
      (fd, finished) => fs.ftruncate(fd, length, finished),
      callback,
    );
  },
  1,
  'cb',
  (path, length = 0) => validateInteger(length, 'len'),
);

/**
 * @param {FsPath} path
 * @param {number} [length]
 */
function truncateSync(path, length) {
  const fd = fs.openSync(path, 'r+');
  try {
    fs.ftruncateSync(fd, length);
  } finally {
    fs.closeSync(fd);
  }
}

module.exports = {
  appendFile: writer('a'),
  appendFileSync: syncWriter('a'),
  toBytes,
  toWriteOptions,
  truncate,
  truncateSync,
  writeFile: writer('w'),
  writeFileSync: syncWriter('w'),
};
