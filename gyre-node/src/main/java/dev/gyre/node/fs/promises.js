'use strict';
// Programs can observe how many promise jobs lie between the I/O and their own code. So whether a
// function here awaits a promise or returns it is part of Node's order, and is tested.

const { toOptions } = require('./arguments');
const constants = require('./constants');
const { promised, request } = require('./forms');

const failures = () => require('./failures');
const io = () => require('./handle-io');

/**
 * @typedef {import('./handle').FileHandle} FileHandle
 * @typedef {import('./handle-io').Contents} Contents
 */

/**
 * @param {unknown} value
 * @returns {value is FileHandle}
 */
const isHandle = (value) => value instanceof require('./handle').FileHandle;

/**
 * Returns the promise forms of calls that are one operation each.
 * @param {() => any} load
 * @param {string[]} names
 */
function singleCalls(load, names) {
  const forms = names.map((name) => {
    /** @param {unknown[]} args */
    const form = async (...args) => await request(load().calls[name], ...args);
    return [name, Object.defineProperty(form, 'name', { value: name })];
  });
  return Object.fromEntries(forms);
}

/**
 * @param {FsPath} path
 * @param {string | number} [flags]
 * @param {FsMode} [mode]
 */
async function open(path, flags, mode) {
  const fd = await request(require('./descriptors').calls.open, path, flags, mode);
  return new (require('./handle').FileHandle)(fd);
}

/**
 * Closes a handle when work on it has ended, and then settles as the work did.
 * @template T
 * @param {FileHandle} handle
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
async function closeAfter(handle, work) {
  /** @param {Error} failure */
  function closeAndFail(failure) {
    const fail = (/** @type {Error | void} */ closing) =>
      Promise.reject(failures().withClosing(failure, closing ?? null));
    return handle.close().then(fail, fail);
  }
  return work.then((value) => handle.close().then(() => value), closeAndFail);
}

/**
 * Between the steps of a job on its own handle the program has no say, unless it gave a signal.
 * @param {FsOptions} options
 */
const innerStepMarker = ({ signal }) => (signal ? undefined : binding('fs').markInnerStep);

/**
 * @param {FsPath | FileHandle} path
 * @param {FsGivenOptions} [given]
 */
async function readFile(path, given) {
  const options = toOptions(given);
  if (isHandle(path)) return io().readContents(path.fd, options);
  io().throwIfAborted(options.signal);
  const handle = await open(path, options.flag || 'r');
  const afterStep = innerStepMarker(options);
  afterStep?.();
  return closeAfter(handle, io().readContents(handle.fd, options, afterStep));
}

/**
 * @param {FileHandle} handle
 * @param {Promise<void>} written
 */
const syncAfter = async (handle, written) => written.then(() => handle.sync().then());

/**
 * @param {FsPath | FileHandle} path
 * @param {Contents} data
 * @param {FsGivenOptions} given
 * @param {'w' | 'a'} usualFlag
 */
async function writeContents(path, data, given, usualFlag) {
  const options = require('./write-file').toWriteOptions(given, usualFlag);
  const writeTo = io().contentsWriter(data, options);
  if (isHandle(path)) return writeTo(path.fd);
  io().throwIfAborted(options.signal);
  const handle = await open(path, options.flag, options.mode);
  const written = writeTo(handle.fd, innerStepMarker(options));
  return closeAfter(handle, options.flush ? syncAfter(handle, written) : written);
}

/** @type {(path: FsPath | FileHandle, data: Contents, options?: FsGivenOptions) => Promise<void>} */
const writeFile = (path, data, options) => writeContents(path, data, options, 'w');

/** @type {typeof writeFile} */
const appendFile = async (path, data, options) => writeContents(path, data, options, 'a');

/** @param {FsPath} path */
async function truncate(path, length = 0) {
  const handle = await open(path, 'r+');
  const { ftruncate } = require('./descriptors').calls;
  return closeAfter(handle, (async () => await request(ftruncate, handle.fd, length))());
}

/**
 * @param {FsPath} path
 * @param {FsGivenOptions} [given]
 */
async function readdir(path, given) {
  const { recursive, withFileTypes } = toOptions(given);
  const entries = await request(require('./readdir').list, path, given, true);
  if (recursive) return await entries;
  return withFileTypes ? Promise.resolve(entries) : entries;
}

/** @type {(path: FsPath, options?: FsGivenOptions) => Promise<string | Buffer>} */
const realpath = async (path, options) =>
  await request(require('./realpath').calls.nativeRealpath, path, options);

/** @type {(path: FsPath, options?: import('node:fs').RmOptions) => Promise<void>} */
const rm = (path, options) => {
  try {
    return promised(require('./remove').calls.rm, path, options).then();
  } catch (refused) {
    return Promise.reject(refused);
  }
};

async function lchmod() {
  throw failures().notImplemented('lchmod()');
}

/**
 * @param {() => any} load
 * @param {string} member
 * @returns {AnyFunction}
 */
const from =
  (load, member) =>
  (...args) =>
    load()[member](...args);

module.exports = {
  ...singleCalls(() => require('./status'), ['access', 'lstat', 'stat', 'statfs']),
  ...singleCalls(() => require('./entries'), ['copyFile', 'link', 'mkdir', 'mkdtemp', 'readlink']),
  ...singleCalls(() => require('./entries'), ['rename', 'symlink', 'unlink']),
  ...singleCalls(() => require('./metadata'), ['chmod', 'chown', 'lchown', 'lutimes', 'utimes']),
  ...singleCalls(() => require('./remove'), ['rmdir']),
  appendFile,
  cp: from(() => require('./cp'), 'cpPromise'),
  glob: from(() => require('./glob'), 'globIterator'),
  lchmod,
  mkdtempDisposable: from(() => require('./disposable'), 'mkdtempDisposable'),
  open,
  opendir: from(() => require('./dir'), 'opendirPromise'),
  readFile,
  readdir,
  realpath,
  rm,
  truncate,
  watch: from(() => require('./watch-iterator'), 'watch'),
  writeFile,
  constants,
};
