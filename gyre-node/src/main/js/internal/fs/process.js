'use strict';
// The members of process that concern the disk. Each affects this program alone, not the JVM.

const { validateString } = require('../validate');
const { toMode, toPath } = require('./arguments');

const system = binding('fs/paths');

/** @param {string} directory */
function chdir(directory) {
  validateString(directory, 'directory');
  system.chdir(toPath(directory, 'directory'));
}

/** @param {FsMode} [mask] */
function umask(mask) {
  const before = system.umask();
  if (mask !== undefined) system.setUmask(toMode(mask, undefined, 'mask'));
  return before;
}

module.exports = { chdir, umask };
