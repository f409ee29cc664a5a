'use strict';

const { defineLazy } = require('../lazy/lazy');
const { commonFunctions } = require('./common');
const { validateString } = require('../errors/validate');

const segments = binding('path');

/** @param {string[]} paths */
function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= 0; i--) {
    const path = paths[i];
    if (typeof path !== 'string') validateString(path, `paths[${i}]`);
    if (path !== '') joined = joined === '' ? path : `${path}/${joined}`;
    if (path[0] === '/') return segments.normalize(joined, false);
  }
  return segments.normalize(`${process.cwd() || '.'}/${joined}`, false);
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  return segments.normalize(path, true);
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return path[0] === '/';
}

/** @param {string[]} paths */
function join(...paths) {
  let joined = '';
  for (let i = 0; i < paths.length; i++) {
    validateString(paths[i], 'path');
    if (paths[i] !== '') joined = joined === '' ? paths[i] : `${joined}/${paths[i]}`;
  }
  return segments.normalize(joined, true);
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  return segments.route(resolve(from), resolve(to), false);
}

/** @param {string} path */
const toNamespacedPath = (path) => path;

const posix = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  ...commonFunctions({
    sep: '/',
    isSeparator: (character) => character === '/',
    rootLength: (path) => (path[0] === '/' ? 1 : 0),
  }),
  _makeLong: toNamespacedPath,
  sep: '/',
  delimiter: ':',
};
defineLazy(posix, {
  win32() {
    const win32 = require('./windows');
    return Object.assign(win32, { win32, posix });
  },
  posix: () => posix,
});

module.exports = posix;
