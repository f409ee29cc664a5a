'use strict';

const { validateBoolean, validateInteger, validateObject } = require('../errors/validate');
const { MAX_INT32, MAX_UINT32, toPath } = require('./arguments');
const { S_IFDIR, S_IFMT } = require('./constants');
const { bothForms } = require('./forms');
const { all, run, step } = require('./plans');

const system = binding('fs/paths');

/**
 * @typedef {Required<import('node:fs').RmOptions>} Options
 * @typedef {import('./plans').Plan<void>} Plan
 */

const WORTH_RETRYING = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'];
const MAY_HAVE_ENTRIES = ['ENOTEMPTY', 'EEXIST', 'EPERM'];

/** @param {unknown} error */
const codeOf = (error) => String(/** @type {NodeJS.ErrnoException} */ (error).code);

/**
 * @param {Partial<Options>} [given]
 * @returns {Options}
 */
function toRemoveOptions(given = {}) {
  validateObject(given, 'options');
  const options = { force: false, maxRetries: 0, recursive: false, retryDelay: 100, ...given };
  validateBoolean(options.recursive, 'options.recursive');
  validateInteger(options.retryDelay, 'options.retryDelay', 0, MAX_INT32);
  validateInteger(options.maxRetries, 'options.maxRetries', 0, MAX_UINT32);
  return options;
}

/**
 * Gives undefined for a path that may be missing, and is.
 * @param {string} path
 * @param {boolean} mayBeMissing
 */
function* isDirectory(path, mayBeMissing) {
  const fields = yield* step(system.lstat, path, false, mayBeMissing);
  return fields && (Number(fields[1]) & S_IFMT) === S_IFDIR;
}

/** @type {FsCall<[delay: number]>} The synchronous form tries again at once. */
const pause = (done, delay) =>
  void (done && require('../timers/timers').setTimeout(done, delay, null));

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Plan}
 */
function* removeDirectory(path, options) {
  try {
    return yield* step(system.rmdir, path);
  } catch (error) {
    if (!MAY_HAVE_ENTRIES.includes(codeOf(error))) throw error;
  }
  const names = yield* step(system.scandir, path, false);
  yield* all(names.map((name) => removeTree(`${path}/${name}`, options)));
  yield* step(system.rmdir, path);
}

/**
 * Removes whatever is there, if anything.
 * @param {string} path
 * @param {Options} options
 * @returns {Plan}
 */
function* removeTree(path, options) {
  for (let retries = 0; ;) {
    try {
      const directory = yield* isDirectory(path, true);
      if (directory === undefined) return;
      return yield* directory ? removeDirectory(path, options) : step(system.unlink, path);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return;
      if (!WORTH_RETRYING.includes(codeOf(error)) || ++retries > options.maxRetries) throw error;
    }
    yield* step(pause, retries * options.retryDelay);
  }
}

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Plan}
 */
function* remove(path, options) {
  if ((yield* isDirectory(path, options.force)) && !options.recursive) {
    const facts = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm' };
    throw require('./failures').refusal('ERR_FS_EISDIR', 'Path is a directory', facts);
  }
  yield* removeTree(path, options);
}

/** @type {FsCall<[path: FsPath, options?: Partial<Options>]>} */
function rm(done, given, givenOptions) {
  const path = toPath(given);
  const options = toRemoveOptions(givenOptions);
  validateBoolean(options.force, 'options.force');
  run(done, remove(path, options));
}

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Plan}
 */
function* removeIfDirectory(path, options) {
  yield* (yield* isDirectory(path, false)) ? removeTree(path, options) : step(system.rmdir, path);
}

let warnedOfRecursive = false;

/** @type {FsCall<[path: FsPath, options?: Partial<Options>]>} */
function rmdir(done, given, givenOptions) {
  const path = toPath(given);
  const options = toRemoveOptions(givenOptions);
  if (!options.recursive) return system.rmdir(done, path);
  if (!warnedOfRecursive) {
    warnedOfRecursive = true;
    const message =
      'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
      'Use fs.rm(path, { recursive: true }) instead';
    process.emitWarning(message, 'DeprecationWarning', 'DEP0147');
  }
  run(done, removeIfDirectory(path, options));
}

module.exports = { ...bothForms({ rm: [rm, 1], rmdir: [rmdir, 1] }), calls: { rm, rmdir } };
