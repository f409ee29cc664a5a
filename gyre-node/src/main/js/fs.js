'use strict';
// Many small scripts require fs for one call, so each function loads its module when first called.

const constants = require('./internal/fs/constants');
const originals = require('./internal/fs/originals');
const { defineLazy } = require('./internal/lazy');

/** @type {Record<string, any>} Users' types come from Node's own. */
const fs = {};

/**
 * @param {string} file a module of internal/fs
 * @param {string} name
 * @param {number} length
 */
function forwarder(file, name, length) {
  /** @type {AnyFunction | undefined} */
  let target;
  // A computed key names the function at a fraction of the cost of redefining its name.
  const { [name]: forward } = {
    /** @param {unknown[]} args */
    [name]: function (...args) {
      target ??= /** @type {AnyFunction} */ (require(`./internal/fs/${file}`)[name]);
      return target(...args);
    },
  };
  originals.add(forward);
  return Object.defineProperty(forward, 'length', { value: length });
}

/**
 * Adds functions that have no synchronous twin.
 * @param {string} file
 * @param {Record<string, number>} lengths
 */
function add(file, lengths) {
  for (const name of Object.keys(lengths)) fs[name] = forwarder(file, name, lengths[name]);
}

/**
 * Adds functions that take a callback, each with its synchronous twin.
 * @param {string} file
 * @param {Record<string, number>} lengths
 */
function addPairs(file, lengths) {
  for (const name of Object.keys(lengths)) {
    add(file, { [name]: lengths[name], [`${name}Sync`]: lengths[name] - 1 });
  }
}

addPairs('descriptors', { open: 4, close: 2, fchmod: 3, fchown: 4, futimes: 4 });
addPairs('descriptors', { fdatasync: 2, fsync: 2, ftruncate: 3 });
addPairs('transfers', { read: 6, readv: 4, write: 6, writev: 4 });
addPairs('read-file', { readFile: 3 });
addPairs('write-file', { appendFile: 4, truncate: 3, writeFile: 4 });
addPairs('status', { access: 3, exists: 2, fstat: 3, lstat: 3, stat: 3, statfs: 3 });
addPairs('entries', { copyFile: 4, link: 3, mkdir: 3, mkdtemp: 3, readlink: 3 });
addPairs('entries', { rename: 3, symlink: 4, unlink: 2 });
addPairs('metadata', { chmod: 3, chown: 4, lchown: 4, lutimes: 4, utimes: 4 });
addPairs('readdir', { readdir: 3 });
addPairs('dir', { opendir: 3 });
addPairs('realpath', { realpath: 3 });
addPairs('remove', { rm: 3, rmdir: 3 });
addPairs('cp', { cp: 4 });
addPairs('glob', { glob: 3 });
add('disposable', { mkdtempDisposableSync: 2 });
add('read-file', { openAsBlob: 1 });
add('read-stream', { createReadStream: 2 });
add('write-stream', { createWriteStream: 2 });
add('watch', { watch: 3 });
add('watch-file', { unwatchFile: 2, watchFile: 3 });
fs.realpath.native = forwarder('realpath', 'nativeRealpath', 3);
fs.realpathSync.native = forwarder('realpath', 'nativeRealpathSync', 2);
fs._toUnixTimestamp = forwarder('metadata', 'toSeconds', 1);
// Node has these on macOS alone.
fs.lchmod = fs.lchmodSync = undefined;

for (const name of ['exists', 'read', 'readv', 'write', 'writev']) {
  Object.defineProperty(fs[name], Symbol.for('nodejs.util.promisify.custom'), {
    value: forwarder('promisified', name, 1),
  });
}

/**
 * Defines an accessor that stays one. Packages such as graceful-fs replace the stream classes by
 * assigning to them.
 * @param {string} name
 * @param {string} file
 */
function addStreamClass(name, file) {
  const classes = () => require(`./internal/fs/${file}`).classes;
  Object.defineProperty(fs, name, {
    get: () => classes()[name],
    set(value) {
      classes()[name] = value;
    },
    enumerable: true,
    configurable: true,
  });
}

for (const prefix of ['', 'File']) {
  addStreamClass(`${prefix}ReadStream`, 'read-stream');
  addStreamClass(`${prefix}WriteStream`, 'write-stream');
}

defineLazy(fs, {
  Dir: () => require('./internal/fs/dir').Dir,
  Dirent: () => require('./internal/fs/dirent').Dirent,
  Stats: () => require('./internal/fs/stats').Stats,
  promises: () => require('./fs/promises'),
});
add('write-stream', { Utf8Stream: 1 });

for (const name of /** @type {const} */ (['F_OK', 'R_OK', 'W_OK', 'X_OK'])) {
  Object.defineProperty(fs, name, { value: constants[name] });
}
Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });

module.exports = /** @type {typeof import('node:fs')} */ (fs);
