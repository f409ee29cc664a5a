'use strict';

const { Minimatch } = require('minimatch');

/**
 * Parses a glob in Node's dialect, where "!", "#" and backslashes are not special.
 * @param {string} pattern
 * @param {import('minimatch').MinimatchOptions} [options]
 */
const compile = (pattern, options) =>
  new Minimatch(pattern, {
    nocomment: true,
    nonegate: true,
    optimizationLevel: 2,
    platform: 'linux',
    windowsPathsNoEscape: true,
    ...options,
  });

/**
 * @param {string} path
 * @param {string} pattern
 * @param {boolean} isWindows
 */
const matches = (path, pattern, isWindows) =>
  compile(pattern, { platform: isWindows ? 'win32' : 'linux' }).match(path);

module.exports = { compile, matches };
