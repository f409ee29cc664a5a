'use strict';
// The calls that add, move or remove one entry of a directory.

const { validateBoolean, validateOneOf } = require('../errors/validate');
const { encodeName, toMode, toOptions, toPath, toSmallMode } = require('./arguments');
const { bothForms, converting } = require('./forms');

const system = binding('fs/paths');

/** @type {FsCall<[path: FsPath, options?: FsOptions | FsMode | null], string | undefined>} */
function mkdir(done, given, options) {
  const isMode = typeof options === 'number' || typeof options === 'string';
  const { recursive = false, mode } = isMode ? { mode: options } : (options ?? {});
  const path = toPath(given);
  validateBoolean(recursive, 'options.recursive');
  const bits = toMode(mode, 0o777, isMode ? 'mode' : 'options.mode');
  return recursive ? system.mkdirs(done, path, bits) : system.mkdir(done, path, bits);
}

let warnedOfTemplate = false;

/** @type {FsCall<[prefix: FsPath, options?: FsGivenOptions], string | Buffer>} */
function mkdtemp(done, given, options) {
  const { encoding } = toOptions(options);
  const prefix = toPath(given, 'prefix');
  if (prefix.endsWith('X') && !warnedOfTemplate) {
    warnedOfTemplate = true;
    process.emitWarning(
      'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
    );
  }
  // The name follows from Math.random alone, so a run that fixes that gets the same names.
  const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return converting(done, (path) => encodeName(path, encoding), system.mkdtemp, prefix, seed);
}

/** @type {FsCall<[path: FsPath, options?: FsGivenOptions], string | Buffer>} */
function readlink(done, path, options) {
  const { encoding } = toOptions(options);
  return converting(done, (target) => encodeName(target, encoding), system.readlink, toPath(path));
}

/** @type {FsCall<[target: FsPath, path: FsPath, type?: string | null]>} */
function symlink(done, target, path, type) {
  validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
  system.symlink(done, toPath(target, 'target'), toPath(path));
}

/** @type {FsCall<[existing: FsPath, path: FsPath]>} */
const link = (done, existing, path) =>
  system.link(done, toPath(existing, 'existingPath'), toPath(path, 'newPath'));

/** @type {FsCall<[from: FsPath, to: FsPath]>} */
const rename = (done, from, to) =>
  system.rename(done, toPath(from, 'oldPath'), toPath(to, 'newPath'));

/** @type {FsCall<[from: FsPath, to: FsPath, mode?: number]>} */
const copyFile = (done, from, to, mode) =>
  system.copyfile(done, toPath(from, 'src'), toPath(to, 'dest'), toSmallMode(mode));

/** @type {FsCall<[path: FsPath]>} */
const unlink = (done, path) => system.unlink(done, toPath(path));

module.exports = {
  ...bothForms({
    copyFile: [copyFile, 2],
    link: [link, 2],
    mkdir: [mkdir, 1],
    mkdtemp: [mkdtemp, 1],
    readlink: [readlink, 1],
    rename: [rename, 2],
    symlink: [symlink, 2],
    unlink: [unlink, 1],
  }),
  calls: { copyFile, link, mkdir, mkdtemp, readlink, rename, symlink, unlink },
};
