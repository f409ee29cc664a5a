'use strict';

const constants = require('./constants');

const TESTS = {
  isDirectory: constants.S_IFDIR,
  isFile: constants.S_IFREG,
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isSymbolicLink: constants.S_IFLNK,
  isFIFO: constants.S_IFIFO,
  isSocket: constants.S_IFSOCK,
};

/**
 * Gives a prototype isFile() and its kin.
 * @template {object} T
 * @param {T} prototype
 * @param {(self: T) => number} typeOf gives the type bits of a mode
 */
function defineTypeTests(prototype, typeOf) {
  for (const [name, type] of Object.entries(TESTS)) {
    /** @this {T} */
    const value = function () {
      return typeOf(this) === type;
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

module.exports = { defineTypeTests };
