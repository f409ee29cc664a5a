'use strict';
// Many small scripts require fs for one call, so each function loads its module when first called.

const constants = require('./constants');
const exported = require('./exported');
const { defineLazy, defineLazyFunctions } = require('../lazy/lazy');

/** @type {Record<string, any>} Users' types come from Node's own. */
const fs = exported.fs;

/**
 * @param {() => any} load
 * @param {string} signatures each function's name and length
 * @param {Record<string, any>} [target]
 */
function add(load, signatures, target = fs) {
  defineLazyFunctions(target, signatures, (name) => load()[name]);
  return target;
}

add(
  () => require('./descriptors'),
  'open/4 openSync/3 close/2 closeSync/1 fchmod/3 fchmodSync/2 fchown/4 fchownSync/3 ' +
    'futimes/4 futimesSync/3 fdatasync/2 fdatasyncSync/1 fsync/2 fsyncSync/1 ftruncate/3 ' +
    'ftruncateSync/2',
);
add(
  () => require('./transfers'),
  'read/6 readSync/5 readv/4 readvSync/3 write/6 writeSync/5 writev/4 writevSync/3',
);
add(() => require('./read-file'), 'readFile/3 readFileSync/2');
add(() => require('./blob'), 'openAsBlob/1');
add(
  () => require('./write-file'),
  'appendFile/4 appendFileSync/3 truncate/3 truncateSync/2 writeFile/4 writeFileSync/3',
);
add(
  () => require('./status'),
  'access/3 accessSync/2 exists/2 existsSync/1 fstat/3 fstatSync/2 lstat/3 lstatSync/2 stat/3 ' +
    'statSync/2 statfs/3 statfsSync/2',
);
add(
  () => require('./entries'),
  'copyFile/4 copyFileSync/3 link/3 linkSync/2 mkdir/3 mkdirSync/2 mkdtemp/3 mkdtempSync/2 ' +
    'readlink/3 readlinkSync/2 rename/3 renameSync/2 symlink/4 symlinkSync/3 unlink/2 ' +
    'unlinkSync/1',
);
add(
  () => require('./metadata'),
  'chmod/3 chmodSync/2 chown/4 chownSync/3 lchown/4 lchownSync/3 lutimes/4 lutimesSync/3 ' +
    'utimes/4 utimesSync/3',
);
add(() => require('./readdir'), 'readdir/3 readdirSync/2');
add(() => require('./dir'), 'opendir/3 opendirSync/2');
add(() => require('./realpath'), 'realpath/3 realpathSync/2');
add(() => require('./remove'), 'rm/3 rmSync/2 rmdir/3 rmdirSync/2');
add(() => require('./cp'), 'cp/4 cpSync/3');
add(() => require('./glob'), 'glob/3 globSync/2');
add(() => require('./disposable'), 'mkdtempDisposableSync/2');
add(() => require('./watch'), 'watch/3');
add(() => require('./watch-file'), 'unwatchFile/2 watchFile/3');

const natives = add(() => require('./realpath'), 'nativeRealpath/3 nativeRealpathSync/2', {});
fs.realpath.native = natives.nativeRealpath;
fs.realpathSync.native = natives.nativeRealpathSync;
fs._toUnixTimestamp = add(() => require('./metadata'), 'toSeconds/1', {}).toSeconds;
// Node has these on macOS alone.
fs.lchmod = fs.lchmodSync = undefined;
exported.originals.push(fs.open, fs.write, fs.ftruncate, fs.fsync, fs.close);

const promisified = add(
  () => require('./promisified'),
  'exists/1 read/1 readv/1 write/1 writev/1',
  {},
);
for (const name in promisified) {
  Object.defineProperty(fs[name], Symbol.for('nodejs.util.promisify.custom'), {
    value: promisified[name],
  });
}

// Old code calls these two with `new`.

/** @type {(path: FsPath, options: any) => unknown} */
fs.createReadStream = function createReadStream(path, options) {
  return require('./read-stream').createReadStream(path, options);
};

/** @type {(path: FsPath, options: any) => unknown} */
fs.createWriteStream = function createWriteStream(path, options) {
  return require('./write-stream').createWriteStream(path, options);
};

/**
 * Defines an accessor that stays one. Packages such as graceful-fs replace the stream classes by
 * assigning to them.
 * @param {string} name
 * @param {() => any} load
 */
function addStreamClass(name, load) {
  const classes = () => load().classes;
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
  addStreamClass(`${prefix}ReadStream`, () => require('./read-stream'));
  addStreamClass(`${prefix}WriteStream`, () => require('./write-stream'));
}

defineLazy(fs, {
  Dir: () => require('./dir').Dir,
  Dirent: () => require('./dirent').Dirent,
  Stats: () => require('./stats').Stats,
  promises: () => require('./promises'),
});

for (const name of /** @type {const} */ (['F_OK', 'R_OK', 'W_OK', 'X_OK'])) {
  Object.defineProperty(fs, name, {
    get() {
      require('./outdated').warnOf('DEP0176', name);
      return constants[name];
    },
  });
}
Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });

module.exports = /** @type {typeof import('node:fs')} */ (fs);
