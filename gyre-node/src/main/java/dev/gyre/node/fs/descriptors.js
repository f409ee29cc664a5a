'use strict';
// Opening and closing, and the calls on a descriptor that move no data.

const { validateFunction, validateInteger } = require('../errors/validate');
const { links } = require('../lazy/lazy');
const { toFd, toFlags, toMode, toPath } = require('./arguments');
const { bothForms } = require('./forms');

const system = binding('fs');

/** @type {FsCall<[path: FsPath, flags?: string | number, mode?: FsMode], number>} */
const open = (done, path, flags, mode) =>
  system.open(done, toPath(path), toFlags(flags), toMode(mode, 0o666));

/** Opens a descriptor that no FileHandle will look after. @type {typeof open} */
function openUnmanaged(done, path, flags, mode) {
  const { unmanaged } = links;
  if (unmanaged === undefined) return open(done, path, flags, mode);
  /** @type {FsCallback<number>} */
  const afterOpen = (error, ...rest) => {
    if (!error) unmanaged.opened(Number(rest[0]));
    done?.(error, ...rest);
  };
  const fd = open(done && afterOpen, path, flags, mode);
  if (!done) unmanaged.opened(Number(fd));
  return fd;
}

/** @type {FsCall<[fd: number]>} */
function close(done, given) {
  const fd = toFd(given);
  links.unmanaged?.closed(fd);
  system.close(done, fd);
}

/** @type {FsCall<[fd: number]>} */
const fsync = (done, fd) => system.fsync(done, toFd(fd));

/** @type {FsCall<[fd: number]>} */
const fdatasync = (done, fd) => system.fdatasync(done, toFd(fd));

/** @type {FsCall<[fd: number, length?: number]>} */
function ftruncate(done, fd, length = 0) {
  validateInteger(length, 'len');
  system.ftruncate(done, toFd(fd), Math.max(0, length));
}

/** @type {FsCall<[fd: number, mode: FsMode]>} */
function fchmod(done, fd, mode) {
  const bits = toMode(mode);
  system.fchmod(done, toFd(fd), bits);
}

/** @type {FsCall<[fd: number, uid: number, gid: number]>} */
function fchown(done, fd, uid, gid) {
  require('./metadata').validateOwner(uid, gid);
  system.fchown(done, toFd(fd), uid, gid);
}

/** @type {FsCall<[fd: number, atime: FsTime, mtime: FsTime]>} */
function futimes(done, fd, atime, mtime) {
  const { toSeconds } = require('./metadata');
  const [accessed, modified] = [toSeconds(atime, 'atime'), toSeconds(mtime, 'mtime')];
  system.futime(done, toFd(fd), accessed, modified);
}

/** @type {FsCallback<void>} */
function throwIfFailed(error) {
  if (error) throw error;
}

module.exports = {
  ...bothForms({
    open: [openUnmanaged, 1, (path) => toPath(path)],
    fchmod: [fchmod, 2, (fd, mode) => toMode(mode)],
    fchown: [fchown, 3, (fd, uid, gid) => require('./metadata').validateOwner(uid, gid)],
    fdatasync: [fdatasync, 1],
    fsync: [fsync, 1],
    ftruncate: [ftruncate, 1, (fd, length = 0) => validateInteger(length, 'len')],
    futimes: [futimes, 3],
  }),
  calls: { open, fchmod, fchown, fdatasync, fsync, ftruncate, futimes },

  /** @param {number} fd */
  close(fd, callback = throwIfFailed) {
    validateFunction(callback, 'cb');
    close(callback, fd);
  },

  /** @param {number} fd */
  closeSync: (fd) => close(undefined, fd),
};
