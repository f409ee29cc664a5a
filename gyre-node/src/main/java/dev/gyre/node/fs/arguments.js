'use strict';
// Checks the arguments that the functions of fs share, and converts them for the bindings.

const { validateAbortSignal, validateInteger } = require('../errors/validate');
const {
  O_APPEND,
  O_CREAT,
  O_EXCL,
  O_RDONLY,
  O_RDWR,
  O_SYNC,
  O_TRUNC,
  O_WRONLY,
} = require('./constants');

const errors = () => require('../errors/errors');

const MAX_INT32 = 2 ** 31 - 1;
const MAX_UINT32 = 2 ** 32 - 1;

/**
 * Returns a path as it was given, or the one that a file URL stands for.
 * @param {FsPath} given
 * @param {string} [name]
 * @returns {string | Buffer}
 */
function checkPath(given, name = 'path') {
  const isURL =
    typeof given === 'object' &&
    given !== null &&
    'href' in given &&
    require('../url/file').isURL(given);
  const path = /** @type {string | Buffer} */ (
    isURL ? require('../url/file').fileURLToPath(given) : given
  );
  if (
    typeof path !== 'string' &&
    require('../reflect/kind').typedArrayName(path) !== 'Uint8Array'
  ) {
    throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], path);
  }
  if (typeof path === 'string' ? path.includes('\0') : path.includes(0)) {
    const reason = 'must be a string, Uint8Array, or URL without null bytes';
    throw errors().invalidArgValue(name, path, reason);
  }
  return path;
}

/**
 * @param {FsPath} given
 * @param {string} [name]
 */
function toPath(given, name) {
  const path = checkPath(given, name);
  return typeof path === 'string' ? path.toWellFormed() : require('./names').fromBytes(path);
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
const isFd = (value) => typeof value === 'number' && value === (value | 0);

/** @param {number} fd */
function toFd(fd) {
  if (!isFd(fd) || fd < 0) validateInteger(fd, 'fd', 0, MAX_INT32);
  return fd | 0;
}

const REPLACE = O_CREAT | O_TRUNC;
const EXTEND = O_CREAT | O_APPEND;

/** @type {Record<string, number>} Each may also end in "+", to both read and write. */
const FLAGS = Object.setPrototypeOf(
  {
    r: O_RDONLY,
    rs: O_SYNC,
    sr: O_SYNC,
    w: O_WRONLY | REPLACE,
    wx: O_WRONLY | REPLACE | O_EXCL,
    xw: O_WRONLY | REPLACE | O_EXCL,
    a: O_WRONLY | EXTEND,
    ax: O_WRONLY | EXTEND | O_EXCL,
    xa: O_WRONLY | EXTEND | O_EXCL,
    as: O_WRONLY | EXTEND | O_SYNC,
    sa: O_WRONLY | EXTEND | O_SYNC,
  },
  null,
);

/** @param {string | number | null | undefined} flags */
function toFlags(flags) {
  if (flags === undefined || flags === null) return O_RDONLY;
  if (typeof flags === 'number') {
    validateInteger(flags, 'flags', -MAX_INT32 - 1, MAX_INT32);
    return flags;
  }
  if (typeof flags === 'string') {
    const both = flags.endsWith('+');
    const bits = FLAGS[both ? flags.slice(0, -1) : flags];
    if (bits !== undefined) return both ? (bits & ~O_WRONLY) | O_RDWR : bits;
  }
  throw errors().invalidArgValue('flags', flags);
}

/**
 * @param {FsMode | null | undefined} given
 * @param {number} [fallback]
 * @param {string} [name]
 */
function toMode(given, fallback, name = 'mode') {
  let mode = given ?? fallback ?? given;
  if (typeof mode === 'string') {
    if (mode === '' || [...mode].some((digit) => digit < '0' || digit > '7')) {
      const reason = 'must be a 32-bit unsigned integer or an octal string';
      throw errors().invalidArgValue(name, mode, reason);
    }
    mode = parseInt(mode, 8);
  }
  validateInteger(mode, name, 0, MAX_UINT32);
  return /** @type {number} */ (mode);
}

/**
 * Checks the three flag bits that access and copyFile take.
 * @param {number | null | undefined} mode
 */
function toSmallMode(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number') {
    throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  }
  if (!(mode > -1 && mode < 8)) {
    const range = Number.isFinite(mode) ? `: >= 0 && <= 7. Received ${mode}` : '';
    throw errors().coded(RangeError, 'ERR_OUT_OF_RANGE', `mode is out of range${range}`);
  }
  return mode | 0;
}

/** @param {FsEncoding} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/** @type {FsOptions} */
const NO_OPTIONS = Object.freeze({});

/**
 * Accepts options, or an encoding in their place.
 * @param {FsGivenOptions} given
 * @returns {FsOptions}
 */
function toOptions(given) {
  if (given === undefined || given === null || typeof given === 'function') return NO_OPTIONS;
  if (typeof given !== 'string' && typeof given !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], given);
  }
  const options =
    typeof given === 'string' ? { encoding: /** @type {FsEncoding} */ (given) } : given;
  const { encoding, signal } = options;
  if (
    encoding &&
    !isUtf8(encoding) &&
    encoding !== 'buffer' &&
    !require('../buffer/buffer').Buffer.isEncoding(encoding)
  ) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(signal, 'options.signal');
  return options;
}

/**
 * Copies options, inherited ones too, so that they can be changed.
 * @template {object} T
 * @param {T} options
 */
function copyOptions(options) {
  const copy = /** @type {T} */ ({});
  for (const key in options) copy[key] = options[key];
  return copy;
}

/**
 * Returns a name that came from the disk, in the encoding that was asked for.
 * @param {string} name
 * @param {FsEncoding} encoding
 * @returns {string | Buffer}
 */
function encodeName(name, encoding) {
  const isPlain = (!encoding || isUtf8(encoding)) && name.isWellFormed();
  return isPlain ? name : require('./names').encode(name, encoding);
}

module.exports = {
  MAX_INT32,
  MAX_UINT32,
  checkPath,
  copyOptions,
  encodeName,
  isFd,
  isUtf8,
  toFd,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toSmallMode,
};
