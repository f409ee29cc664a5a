'use strict';
// The calls that ask about a file.

const { validateFunction } = require('../errors/validate');
const { toFd, toPath, toSmallMode } = require('./arguments');
const { bothForms, converting, fail } = require('./forms');

const system = binding('fs/paths');

/** @typedef {import('node:fs').Stats} Stats */

/** @type {typeof import('./stats') | undefined} */
let stats;

/** @param {FsFields} fields */
const toStats = (fields) => (stats ??= require('./stats')).toStats(fields);

/** @param {FsFields | undefined} fields */
const toStatsIfAny = (fields) => fields && toStats(fields);

/** @param {FsOptions | undefined} options */
const wantsBig = (options) => options?.bigint === true;

/** @param {FsOptions | undefined} options */
const mayBeMissing = (options) => options?.throwIfNoEntry === false;

/** @type {FsCall<[path: FsPath, options?: FsOptions], Stats | undefined>} */
function stat(done, given, options) {
  const path = toPath(given);
  if (done && options?.signal?.aborted)
    return void fail(done, require('./failures').aborted(options.signal));
  return converting(
    done,
    toStatsIfAny,
    system.stat,
    path,
    wantsBig(options),
    mayBeMissing(options),
  );
}

/** @type {FsCall<[path: FsPath, options?: FsOptions], Stats | undefined>} */
function lstat(done, path, options) {
  const lenient = done === undefined && mayBeMissing(options);
  return converting(done, toStatsIfAny, system.lstat, toPath(path), wantsBig(options), lenient);
}

/** @type {FsCall<[fd: number, options?: FsOptions], Stats>} */
const fstat = (done, fd, options) =>
  converting(done, toStats, binding('fs').fstat, toFd(fd), wantsBig(options));

/** @type {FsCall<[path: FsPath, options?: FsOptions], object>} */
const statfs = (done, path, options) =>
  converting(done, require('./stats').toStatFs, system.statfs, toPath(path), wantsBig(options));

/** @type {FsCall<[path: FsPath, mode?: number]>} */
const access = (done, path, mode) => system.access(done, toPath(path), toSmallMode(mode));

/**
 * Returns undefined for what is not a path.
 * @param {FsPath} given
 */
function toPathIfValid(given) {
  try {
    return toPath(given);
  } catch {
    return undefined;
  }
}

/**
 * @param {FsPath} given
 * @param {(exists: boolean) => void} callback
 */
function exists(given, callback) {
  validateFunction(callback, 'cb');
  const path = toPathIfValid(given);
  if (path === undefined) callback(false);
  else system.exists((error, found) => callback(!error && found), path);
}

/** @param {FsPath} given */
function existsSync(given) {
  const path = toPathIfValid(given);
  if (path === undefined && typeof given !== 'string' && !ArrayBuffer.isView(given)) {
    require('./outdated').warnOf('DEP0187');
  }
  return path !== undefined && system.exists(undefined, path);
}

module.exports = {
  ...bothForms({
    access: [access, 1],
    fstat: [fstat, 1],
    lstat: [lstat, 1],
    stat: [stat, 1],
    statfs: [statfs, 1],
  }),
  calls: { access, fstat, lstat, stat, statfs },
  exists,
  existsSync,
};
