'use strict';

const { loadPublic } = require('../kernel/builtins');
const { links } = require('../lazy/lazy');

/** @typedef {{ read: (file: string) => string }} Compiler */

let hasFs = false;

/** process.moduleLoadList: the built-ins that the program has asked for. @type {string[]} */
exports.loadList = [];
const { loadList } = exports;

/**
 * Has the CommonJS loader read through any function that the program puts in place of readFileSync.
 * @param {any} fs
 * @param {Compiler} compiler
 */
function heedPatches(fs, compiler) {
  hasFs = true;
  const { read } = compiler;
  const own = fs.readFileSync;
  compiler.read = (file) =>
    fs.readFileSync === own
      ? read(file)
      : `${fs.readFileSync(file, 'utf8')}`.replace(/^\ufeff/, '');
}

/**
 * Returns one of Node's public modules, built or not, or one that a Java host gave.
 * @param {string} id without `node:`
 * @param {Compiler} compiler
 * @returns {Record<string, unknown>}
 */
exports.load = (id, compiler) => {
  if (links.javaModule && id.startsWith('java:')) return links.javaModule(id);
  const exports = loadPublic(id) ?? require('./unbuilt').load(id);
  if (!loadList.includes(`NativeModule ${id}`)) loadList.push(`NativeModule ${id}`);
  if (id === 'fs' && !hasFs) heedPatches(exports, compiler);
  return /** @type {Record<string, unknown>} */ (exports);
};
