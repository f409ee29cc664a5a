'use strict';
// Temporary directories for `using` and `await using`.

const { resolve } = require('../path/path');
const { toPath } = require('./arguments');
const { mkdtemp } = require('./entries').calls;
const { promised, request } = require('./forms');
const { rm } = require('./remove').calls;

const EVERYTHING = { recursive: true, force: true };

/**
 * @param {FsPath} prefix
 * @param {FsGivenOptions} [options]
 */
function mkdtempDisposableSync(prefix, options) {
  const path = mkdtemp(undefined, prefix, options);
  const absolute = resolve(toPath(path));
  const remove = () => rm(undefined, absolute, EVERYTHING);
  return { path, remove, [Symbol.dispose]: remove };
}

/**
 * @param {FsPath} prefix
 * @param {FsGivenOptions} [options]
 */
async function mkdtempDisposable(prefix, options) {
  const cwd = process.cwd();
  const path = await request(mkdtemp, prefix, options);
  const remove = async () => await promised(rm, resolve(cwd, toPath(path)), EVERYTHING);
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

module.exports = { mkdtempDisposable, mkdtempDisposableSync };
