'use strict';
// The calls that change a file's mode, owner or times.

const { kindOf } = require('../reflect/kind');
const { validateInteger } = require('../errors/validate');
const { MAX_UINT32, toMode, toPath } = require('./arguments');
const { bothForms } = require('./forms');

const system = binding('fs/paths');

/**
 * -1 leaves either as it is.
 * @param {number} uid
 * @param {number} gid
 */
function validateOwner(uid, gid) {
  validateInteger(uid, 'uid', -1, MAX_UINT32);
  validateInteger(gid, 'gid', -1, MAX_UINT32);
}

/** @param {FsTime} time */
function toSeconds(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (typeof time === 'number' && Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (kindOf(time) === 'Date') return /** @type {Date} */ (time).getTime() / 1000;
  throw require('../errors/errors').invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** @type {FsCall<[path: FsPath, mode: FsMode]>} */
const chmod = (done, path, mode) => system.chmod(done, toPath(path), toMode(mode));

/**
 * @param {typeof system.chown} call
 * @returns {FsCall<[path: FsPath, uid: number, gid: number]>}
 */
const owning = (call) => (done, given, uid, gid) => {
  const path = toPath(given);
  validateOwner(uid, gid);
  call(done, path, uid, gid);
};

/**
 * @param {typeof system.utime} call
 * @returns {FsCall<[path: FsPath, atime: FsTime, mtime: FsTime]>}
 */
const timing = (call) => (done, path, atime, mtime) =>
  call(done, toPath(path), toSeconds(atime), toSeconds(mtime));

const [chown, lchown] = [system.chown, system.lchown].map(owning);
const [utimes, lutimes] = [system.utime, system.lutime].map(timing);

module.exports = {
  ...bothForms({
    chmod: [chmod, 2, (path, mode) => [toPath(path), toMode(mode)]],
    chown: [chown, 3],
    lchown: [lchown, 3],
    lutimes: [lutimes, 3],
    utimes: [utimes, 3],
  }),
  calls: { chmod, chown, lchown, lutimes, utimes },
  toSeconds,
  validateOwner,
};
