'use strict';
// Loads a module of any kind for a caller that has no file of its own, such as Java code.

const { Module, standIn } = require('./commonjs');
const { fetch, link } = require('./graph');

const loader = binding('loader');
const engine = binding('loader/modules');

/** What import refuses but require() may find, by adding an extension or trying its own exports. */
const LEFT_TO_REQUIRE = [
  'ERR_MODULE_NOT_FOUND',
  'ERR_UNSUPPORTED_DIR_IMPORT',
  'ERR_PACKAGE_PATH_NOT_EXPORTED',
];

/**
 * @param {string} specifier
 * @param {string} from
 */
function locate(specifier, from) {
  try {
    return engine.resolve(specifier, engine.toUrl(from));
  } catch (error) {
    const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error);
    if (!LEFT_TO_REQUIRE.includes(code) || specifier.startsWith('file:')) throw error;
    return engine.toUrl(Module._resolveFilename(specifier, standIn(from, from)));
  }
}

/**
 * Gives the namespace of an ES module, and for any other kind what require() would.
 * @param {string} specifier
 * @param {string} [folder] where to start from; by default the working directory
 * @returns {Promise<unknown>}
 */
exports.load = async (specifier, folder = '.') => {
  const from = loader.absolute(`${folder}/[host]`);
  // The caller may be running inside a module that this one imports.
  await undefined;
  const module = fetch(locate(specifier, from));
  if (module.value) return module.value();
  const record = link(module);
  await engine.evaluate(record);
  return engine.namespace(record);
};
