'use strict';
// Finds modules as bundlers and TypeScript's loaders do, where Node would not.

const { dirname, resolve } = require('node:path');
const { compilerOptions } = require('./compile');
const { isFile } = require('./project');

const loader = binding('loader');

const EXTENSIONS = ['.mjs', '.js', '.mts', '.ts', '.jsx', '.tsx', '.json'];

/** Returns the file that a path may be short for. @param {string} path */
function complete(path) {
  const typed = path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2');
  return (
    loader.find(path, [], EXTENSIONS, false) ??
    (isFile(typed) ? loader.find(typed, [], [], false) : undefined)
  );
}

/** Follows the `paths` and `baseUrl` of tsconfig.json. @param {string} specifier */
function byPaths(specifier) {
  const { paths = {}, pathsBase, baseUrl } = compilerOptions();
  for (const [pattern, targets] of Object.entries(paths)) {
    const [head, tail] = pattern.split('*');
    const fits =
      tail === undefined
        ? specifier === head
        : specifier.startsWith(head) && specifier.endsWith(tail);
    const star = specifier.slice(head.length, specifier.length - (tail?.length ?? 0));
    for (const target of fits ? targets : []) {
      const file = complete(resolve(baseUrl ?? pathsBase, target.replace('*', star)));
      if (file) return file;
    }
  }
  return baseUrl && complete(resolve(baseUrl, specifier));
}

/**
 * Returns the project's file that a specifier means, if any.
 * @type {(specifier: string, importer: string) => string | undefined}
 */
function findOwn(specifier, importer) {
  if (/^(\.\.?(\/|$)|\/)/.test(specifier)) return complete(resolve(dirname(importer), specifier));
  return loader.builtinId(specifier) ? undefined : byPaths(specifier);
}

module.exports = { findOwn };
