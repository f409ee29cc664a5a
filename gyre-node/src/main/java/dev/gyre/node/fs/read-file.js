'use strict';

const { validateFunction } = require('../errors/validate');
const { isFd, isUtf8, toFlags, toOptions, toPath } = require('./arguments');

const system = binding('fs');
const failures = () => require('./failures');

/** @typedef {(error: unknown, contents?: string | Buffer) => void} Callback */

/**
 * Stats and reads an open file. A descriptor that the caller gave is left open.
 * @param {number} fd
 * @param {boolean} owned
 * @param {FsOptions} options
 * @param {Callback} callback
 */
function readOpened(fd, owned, { encoding, signal }, callback) {
  /** @type {import('./collector').Collector} */
  let collector;
  /** @type {Error | null} */
  let failure = null;

  /** @type {FsCallback<number>} */
  function readFileAfterStat(error, size) {
    if (error) return close(error);
    try {
      collector = new (require('./collector').Collector)(size);
    } catch (tooLarge) {
      return close(/** @type {Error} */ (tooLarge));
    }
    read();
  }

  function read() {
    if (signal?.aborted) close(failures().aborted(signal));
    else collector.read(readFileAfterRead, fd);
    if (!signal) system.markInnerStep();
  }

  /** @type {FsCallback<number>} */
  function readFileAfterRead(error, count) {
    if (!error && collector.add(count)) read();
    else close(error);
  }

  /** @param {Error | null} error */
  function close(error) {
    failure = error;
    if (!owned) return process.nextTick(readFileAfterClose, null);
    system.close(readFileAfterClose, fd);
    if (!signal) system.markInnerStep();
  }

  /** @type {FsCallback<void>} */
  function readFileAfterClose(error) {
    if (failure) return callback(failures().withClosing(failure, error));
    if (error) return callback(error);
    let contents;
    try {
      contents = collector.contents(encoding);
    } catch (tooLong) {
      return callback(tooLong);
    }
    callback(null, contents);
  }

  system.size(readFileAfterStat, fd);
  if (owned) system.markInnerStep();
}

/**
 * @param {FsPath | number} path
 * @param {any} given options, or the callback
 * @param {Callback} callback
 */
function readFile(path, given, callback) {
  callback ||= given;
  validateFunction(callback, 'cb');
  const options = toOptions(given);
  if (isFd(path)) return process.nextTick(readOpened, path, false, options, callback);
  if (options.signal?.aborted) return callback(failures().aborted(options.signal));
  /** @type {FsCallback<number>} */
  const readFileAfterOpen = (error, fd) =>
    error ? callback(error) : readOpened(fd, true, options, callback);
  system.open(readFileAfterOpen, toPath(path), toFlags(options.flag), 0o666);
}

/**
 * @param {number} fd
 * @param {FsEncoding} encoding
 */
function readRest(fd, encoding) {
  const contents = system.readRest(undefined, fd, isUtf8(encoding));
  if (typeof contents === 'string') return contents;
  if (typeof contents === 'number') throw failures().tooLarge(contents);
  const bytes = require('../buffer/buffer').Buffer.from(contents);
  return encoding ? bytes.toString(/** @type {BufferEncoding} */ (encoding)) : bytes;
}

/**
 * @param {FsPath | number} path
 * @param {FsGivenOptions} [given]
 */
function readFileSync(path, given) {
  const { encoding, flag } = toOptions(given);
  if (isFd(path)) {
    // A bad descriptor is found by fstat, unless text is wanted.
    if (!isUtf8(encoding)) system.size(undefined, path);
    return readRest(path, encoding);
  }
  const fd = system.open(undefined, toPath(path), toFlags(flag), 0o666);
  try {
    return readRest(fd, encoding);
  } finally {
    system.close(undefined, fd);
  }
}

module.exports = { readFile, readFileSync };
