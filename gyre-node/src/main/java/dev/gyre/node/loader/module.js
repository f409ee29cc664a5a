'use strict';

const { invalidArgValue } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');
const { Module, compiler, requireFor, standIn } = require('./commonjs');
const { globalPaths, readGlobalPaths } = require('./lookup');

const loader = binding('loader');

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

/**
 * @param {unknown} location
 * @returns {string}
 */
function toPath(location) {
  if (typeof location === 'string' && location[0] === '/') return location;
  const url =
    typeof location === 'object' && location && 'href' in location ? location.href : location;
  if (typeof url === 'string' && url.startsWith('file:'))
    return binding('loader/modules').toPath(url);
  const reason = 'must be a file URL object, file URL string, or absolute path string';
  throw invalidArgValue('filename', location, reason);
}

/** @param {string | URL} location */
function createRequire(location) {
  const path = toPath(location);
  const file = path.endsWith('/') ? `${path}noop.js` : path;
  return requireFor(standIn(file, file));
}

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };

const api = Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...loader.builtinNames]),
  globalPaths,
  wrapper: [...WRAPPER],
  constants: { compileCacheStatus },
  createRequire,
  _initPaths: readGlobalPaths,
  _stat: loader.stat,

  /** @param {string[]} requests */
  _preloadModules: (requests) => require('./preload').requireAll(requests),

  /** @param {unknown} name */
  isBuiltin: (name) => typeof name === 'string' && loader.builtinId(name) !== undefined,

  /** @type {(code: string) => string} */
  wrap: (code) => api.wrapper[0] + code + api.wrapper[1],

  syncBuiltinESMExports: () => require('./facades').refreshBuiltins(),

  // Node may decline to keep a compile cache, and callers expect that answer.
  enableCompileCache: () => ({
    status: compileCacheStatus.DISABLED,
    message: 'Gyre keeps no compile cache',
  }),
  getCompileCacheDir: () => undefined,
  flushCompileCache() {},
});

const sourceMaps = () => require('../sourcemaps/support');

defineLazy(api, {
  findPackageJSON: () => require('./find-package').findPackageJSON,
  findSourceMap: () => require('../sourcemaps/registry').findSourceMap,
  getSourceMapsSupport: () => sourceMaps().getSourceMapsSupport,
  register: () => require('./register').register,
  registerHooks: () => require('./hooks').registerHooks,
  setSourceMapsSupport: () => sourceMaps().setSourceMapsSupport,
  SourceMap: () => require('../sourcemaps/source-map').SourceMap,
  stripTypeScriptTypes: () => require('../typescript/typescript').stripTypeScriptTypes,
});

Object.defineProperty(api, Symbol.for('gyre.serveHooks'), {
  value: () => require('./hook-thread').serve(),
});

// Only enumerable members can be imported by name, or copied by tools that make their own Module.
for (const name of Object.getOwnPropertyNames(api)) {
  if (name[0] === '_' || name === 'runMain') Object.defineProperty(api, name, { enumerable: true });
}

compiler.compile = (code, file) =>
  api.wrap('') === WRAPPER.join('')
    ? loader.compile(code, file)
    : /** @type {AnyFunction} */ (loader.compileScript(api.wrap(code), file)());

module.exports = api;
