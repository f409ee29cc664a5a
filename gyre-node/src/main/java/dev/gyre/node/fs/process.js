'use strict';
// The members of process that concern the disk.

const { validateString } = require('../errors/validate');
const { toMode, toPath } = require('./arguments');

const system = binding('fs/paths');

function findCwd() {
  return system.cwd() ?? require('./failures').throwFailure('ENOENT', 'uv_cwd');
}

/** @param {{ path: string | undefined, find(): string }} place what process.cwd goes by */
const chdirOf = (place) =>
  function chdir(/** @type {string} */ directory) {
    validateString(directory, 'directory');
    system.chdir(toPath(directory, 'directory'));
    Object.assign(place, { path: undefined, find: findCwd });
  };

/** @param {FsMode} [mask] */
function umask(mask) {
  const before = system.umask();
  if (mask !== undefined) system.setUmask(toMode(mask, undefined, 'mask'));
  return before;
}

module.exports = { chdirOf, umask };
