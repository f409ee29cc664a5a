'use strict';

const { encodeName } = require('./arguments');
const constants = require('./constants');
const { defineTypeTests } = require('./types');

/** The type bits of a mode, by UV_DIRENT number. */
const TYPES = [
  0,
  constants.S_IFREG,
  constants.S_IFDIR,
  constants.S_IFLNK,
  constants.S_IFIFO,
  constants.S_IFSOCK,
  constants.S_IFCHR,
  constants.S_IFBLK,
];

const kType = Symbol('type');

class Dirent {
  /**
   * @param {string | Buffer} name
   * @param {number} type one of the UV_DIRENT constants
   * @param {string | Buffer} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[kType] = type;
  }
}

defineTypeTests(Dirent.prototype, (dirent) => TYPES[dirent[kType]]);

/**
 * @param {FsEntry} entry
 * @param {string | Buffer} parentPath
 * @param {FsEncoding} [encoding]
 */
const toDirent = ([name, type], parentPath, encoding) =>
  new Dirent(encodeName(name, encoding), TYPES.indexOf(type), parentPath);

module.exports = { Dirent, toDirent };
