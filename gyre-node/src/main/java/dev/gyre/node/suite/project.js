'use strict';
// The project under test: its root, its packages, and which files are its own.

const { dirname, join } = require('node:path');
const { Module, requireFor, standIn } = require('../loader/commonjs');
const process = require('../process/process');

const loader = binding('loader');

const root = process.cwd();

/** Something wrong with the project or the command line, told to the user as it is. */
class Refusal extends Error {}

/** @param {string} file */
const isFile = (file) => loader.stat(file) === 0;

/** @param {string} file */
const isFolder = (file) => loader.stat(file) === 1;

/** The project may itself lie in a node_modules. @param {string} file */
const isOwn = (file) =>
  file[0] === '/' &&
  !(file.startsWith(`${root}/`) ? file.slice(root.length) : file).includes('/node_modules/');

/** @param {string} file */
const read = (file) => loader.read(file).replace(/^\uFEFF/, '');

/** Tells by its text whether a file may be one of tests. @param {string} file */
const declaresTests = (file) =>
  /\b(it|test|describe|suite|specify)(\.\w+)*\s*[(`]/.test(read(file));

/** @param {string} file */
const requireAt = (file) => /** @type {any} */ (requireFor(standIn(file, file)));

/**
 * Returns the folder of a package, as the last of a chain of dependencies.
 * @param {string[]} chain
 */
function findPackage(...chain) {
  let folder = root;
  for (const name of chain) {
    const manifest = loader
      .searchPath(folder)
      .map((modules) => Module._findPath(join(modules, name, 'package.json')))
      .find(Boolean);
    if (!manifest) return undefined;
    folder = dirname(manifest);
  }
  return folder;
}

/** As {@link findPackage}, for one that must be there. @param {string[]} chain */
function needPackage(...chain) {
  const folder = findPackage(...chain);
  if (folder !== undefined) return folder;
  throw new Refusal(`${chain.at(-1)} is not installed in ${root}. Install the project's packages.`);
}

/** Returns an empty object for a file that is not there. @param {string} file */
function readJson(file) {
  try {
    return isFile(file) ? JSON.parse(read(file)) : {};
  } catch (error) {
    throw new Refusal(`${file} is not JSON: ${Object(error).message}`);
  }
}

/** Returns the first of some files that the root has. @param {string[]} names */
const firstFile = (names) => names.map((name) => join(root, name)).find(isFile);

/**
 * Returns the files below a folder, but for those of packages and of git.
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  if (!isFolder(folder)) return [];
  return require('node:fs')
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && name !== '.git')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : isFile(path) ? [path] : [];
    })
    .sort();
}

/** Has the project's own modules evaluated anew when they are next asked for. */
function forgetOwnModules() {
  for (const file of Object.keys(Module._cache)) if (isOwn(file)) delete Module._cache[file];
  const { registry } = require('../loader/graph');
  const { toPath } = binding('loader/modules');
  for (const key of registry.keys()) {
    const [url] = key.split(/[ ?#]/, 1);
    if (url.startsWith('file:') && isOwn(toPath(url))) registry.delete(key);
  }
}

module.exports = {
  Refusal,
  declaresTests,
  filesIn,
  findPackage,
  firstFile,
  forgetOwnModules,
  isFile,
  isFolder,
  isOwn,
  needPackage,
  read,
  readJson,
  requireAt,
  root,
};
