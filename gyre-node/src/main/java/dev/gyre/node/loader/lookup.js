'use strict';
// Where require() looks for a relative path or a package.

const process = require('../process/process');
const { Module, folderOf } = require('./commonjs');

const loader = binding('loader');

/** The folders to try after every node_modules. @type {string[]} */
const globalPaths = [];

function readGlobalPaths() {
  const { NODE_PATH = '', HOME } = process.env;
  const atHome = HOME ? [`${HOME}/.node_modules`, `${HOME}/.node_libraries`] : [];
  globalPaths.splice(0, Infinity, ...NODE_PATH.split(':').filter(Boolean), ...atHome);
}
readGlobalPaths();

/** @param {string} request */
const isRelative = (request) => `${request}/`.startsWith('./') || `${request}/`.startsWith('../');

/**
 * @param {string} request
 * @param {Pick<Module, 'paths' | 'filename'> | null} [parent]
 */
function foldersFor(request, parent) {
  if (loader.builtinId(request)) return null;
  if (isRelative(request)) return [parent?.filename ? folderOf(parent.filename) : '.'];
  return [...(parent?.paths ?? []), ...globalPaths];
}

/**
 * Returns where to look when require.resolve() is told where to start.
 * @param {string} request
 * @param {string[]} starts
 */
function foldersFrom(request, starts) {
  if (!Array.isArray(starts))
    throw require('../errors/errors').invalidArgValue('options.paths', starts);
  for (const start of starts) require('../errors/validate').validateString(start, 'paths');
  if (isRelative(request)) return starts;
  return starts.flatMap((start) => [...Module._nodeModulePaths(start), ...globalPaths]);
}

/**
 * @param {string} request
 * @param {Module | null} [parent]
 * @param {import('./commonjs').ResolveOptions} [options]
 * @returns {string}
 */
function lookUp(request, parent, options) {
  const folders =
    options?.paths === undefined
      ? Module._resolveLookupPaths(request, parent)
      : foldersFrom(request, options.paths);
  const file =
    (parent?.filename && loader.findInOwnPackage(request, parent.filename)) ||
    Module._findPath(request, folders);
  if (!file) throw require('./failures').notFound(request, parent);
  return file;
}

module.exports = { foldersFor, globalPaths, lookUp, readGlobalPaths };
