'use strict';

const { loadPublic } = require('../kernel/builtins');

let hasFs = false;

/**
 * Has the CommonJS loader read through any function that the program puts in place of readFileSync.
 * @param {any} fs
 */
function heedPatches(fs) {
  hasFs = true;
  const { compiler } = require('./commonjs');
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
 * @returns {Record<string, unknown>}
 */
exports.load = (id) => {
  if (id.startsWith('java:')) return require('../embed/host').javaModule(id);
  const exports = loadPublic(id) ?? require('./unbuilt').load(id);
  if (id === 'fs' && !hasFs) heedPatches(exports);
  return /** @type {Record<string, unknown>} */ (exports);
};
