'use strict';

const { loadPublic } = require('../kernel/builtins');
const { links } = require('../lazy/lazy');

/** @typedef {{ read: (file: string) => string }} Compiler */

/** @type {Map<string, Record<string, unknown>>} */
const given = new Map();

/** process.moduleLoadList: the built-ins that the program has asked for. @type {string[]} */
exports.loadList = [];
const { loadList } = exports;

/**
 * Has the CommonJS loader read through any function that the program puts in place of readFileSync.
 * @param {any} fs
 * @param {Compiler} compiler
 */
function heedPatches(fs, compiler) {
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
  const known = given.get(id);
  if (known !== undefined) return known;
  const exports = /** @type {Record<string, unknown>} */ (
    loadPublic(id) ?? require('./unbuilt').load(id)
  );
  given.set(id, exports);
  loadList.push(`NativeModule ${id}`);
  if (id === 'fs') heedPatches(exports, compiler);
  return exports;
};
