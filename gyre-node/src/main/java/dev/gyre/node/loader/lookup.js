'use strict';
// Where require() looks for a relative path or a package.

const process = require('../process/process');

const loader = binding('loader');

/** @typedef {typeof import('./commonjs').Module} ModuleClass whose steps a program may replace */

/** The folders to try after every node_modules. @type {string[]} */
const globalPaths = [];

function readGlobalPaths() {
  const { NODE_PATH = '', HOME } = process.env;
  const atHome = HOME ? [`${HOME}/.node_modules`, `${HOME}/.node_libraries`] : [];
  if (binding('process').flags['global-search-paths'] === false) return;
  globalPaths.splice(0, Infinity, ...NODE_PATH.split(':').filter(Boolean), ...atHome);
}
readGlobalPaths();

/** @param {string} request */
const isRelative = (request) => `${request}/`.startsWith('./') || `${request}/`.startsWith('../');

/**
 * @param {string} request
 * @param {string} own the folder of the module that asks
 * @param {string[]} [paths] its node_modules folders
 */
function foldersFor(request, own, paths) {
  if (loader.builtinId(request)) return null;
  if (isRelative(request)) return [own];
  return [...(paths ?? []), ...globalPaths];
}

/**
 * Returns where to look when require.resolve() is told where to start.
 * @param {ModuleClass} Module
 * @param {string} request
 * @param {string[]} starts
 */
function foldersFrom(Module, request, starts) {
  if (!Array.isArray(starts))
    throw require('../errors/errors').invalidArgValue('options.paths', starts);
  for (const start of starts) require('../errors/validate').validateString(start, 'paths');
  if (isRelative(request)) return starts;
  return starts.flatMap((start) => [...Module._nodeModulePaths(start), ...globalPaths]);
}

/**
 * @param {ModuleClass} Module
 * @param {string} request
 * @param {InstanceType<ModuleClass> | null} [parent]
 * @param {import('./commonjs').ResolveOptions} [options]
 * @returns {string}
 */
function lookUp(Module, request, parent, options) {
  const folders =
    options?.paths === undefined
      ? Module._resolveLookupPaths(request, parent)
      : foldersFrom(Module, request, options.paths);
  const file =
    (parent?.filename && loader.findInOwnPackage(request, parent.filename)) ||
    Module._findPath(request, folders);
  if (!file) throw require('./failures').notFound(request, parent);
  return file;
}

module.exports = { foldersFor, globalPaths, lookUp, readGlobalPaths };
