'use strict';

const { defineLazy } = require('../lazy/lazy');
const { commonFunctions, route, simplify } = require('./common');
const { validateString } = require('../errors/validate');

/** @param {string[]} paths */
function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= 0 && joined[0] !== '/'; i--) {
    validateString(paths[i], `paths[${i}]`);
    if (paths[i] !== '') joined = `${paths[i]}/${joined}`;
  }
  if (joined[0] !== '/') {
    const cwd = process.cwd();
    // A program may have replaced process.cwd.
    if (cwd[0] !== '/') return simplify(`${cwd}/${joined}`.split('/'), false).join('/') || '.';
    joined = `${cwd}/${joined}`;
  }
  return `/${simplify(joined.split('/'), true).join('/')}`;
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const rest = simplify(path.split('/'), root !== '').join('/') || (root ? '' : '.');
  return root + rest + (rest && path.endsWith('/') ? '/' : '');
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return path[0] === '/';
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  return normalize(paths.filter((path) => path !== '').join('/'));
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [start, end] = [from, to].map((path) => simplify(resolve(path).split('/'), true));
  return route(start, end, (a, b) => a === b).join('/');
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
