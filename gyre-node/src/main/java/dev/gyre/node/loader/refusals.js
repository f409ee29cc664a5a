'use strict';
// The errors for modules that were found, but cannot be loaded in the way that was asked.

const { coded } = require('../errors/errors');

/**
 * @param {string} ending
 * @param {string} file
 */
function extension(ending, file) {
  const message = `Unknown file extension "${ending}" for ${file}`;
  return coded(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
}

/**
 * @param {string} type
 * @param {string} url
 */
const unknownFormat = (type, url) =>
  coded(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);

/** @param {string} input */
const invalidUrl = (input) => coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL', { input });

/** @param {string} url */
function scheme(url) {
  const message =
    'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
    `Received protocol '${url.slice(0, url.indexOf(':') + 1)}'`;
  return coded(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

/**
 * @param {Record<string, string>} attributes
 * @param {boolean} isJson
 * @param {string} url
 */
function checkAttributes(attributes, isJson, url) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key === 'type' && value === 'json') continue;
    const message = `Import attribute "${key}" with value "${value}" is not supported in ${url}`;
    throw coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
  }
  if (isJson && attributes.type === undefined) {
    const message = `Module "${url}" needs an import attribute of "type: json"`;
    throw coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  } else if (!isJson && attributes.type !== undefined) {
    const message = `Module "${url}" is not of type "json"`;
    throw coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', message);
  }
}

/**
 * @param {string} file
 * @param {string | null | undefined} parent
 * @param {string} awaiting the URL of the module that has the await
 */
function requireOfAsync(file, parent, awaiting) {
  const message =
    'require() cannot be used on an ESM graph with top-level await. Use import() instead.' +
    `\n  From ${parent}\n  Requiring ${file}\n  The await is in ${awaiting}`;
  return coded(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
}

/**
 * @param {string} file
 * @param {string} code
 * @param {string | null} [parent]
 */
function requireOfModule(file, code, parent) {
  const name = file.slice(file.lastIndexOf('/') + 1);
  const engine = binding('loader/modules');
  const manifest =
    file.endsWith('.js') &&
    isCommonJs(file, code) &&
    engine.manifestFor(engine.toUrl(file), 'data:');
  const advice = manifest
    ? `either rename ${name} to end in .cjs, change the requiring code to use dynamic import() ` +
      'which is available in all CommonJS modules, or change "type": "module" to "type": ' +
      `"commonjs" in ${manifest} to treat all .js files as CommonJS (using .mjs for all ES modules instead)`
    : `change the require of ${name}${parent ? ` in ${parent}` : ''} to a dynamic import() which ` +
      'is available in all CommonJS modules';
  const from = parent ? ` from ${parent}` : '';
  const message = `require() of ES Module ${file}${from} not supported.\nInstead ${advice}.`;
  return coded(Error, 'ERR_REQUIRE_ESM', message);
}

/** @type {(file: string, code: string) => boolean} */
function isCommonJs(file, code) {
  try {
    return Boolean(binding('loader').compile(code, file));
  } catch {
    return false;
  }
}

/** @type {(file: string, parent?: string | null) => Error} */
function requireInCycle(file, parent) {
  const message = `Cannot require() ES Module ${file} in a cycle.${parent ? ` (from ${parent})` : ''}`;
  return coded(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
}

/**
 * @param {string} kind
 * @param {string} specifier
 * @param {string} importer a URL
 */
function importInCycle(kind, specifier, importer) {
  const from = importer.startsWith('file:') ? binding('loader/modules').toPath(importer) : importer;
  const message = `Cannot import ${kind} ${specifier} in a cycle. (from ${from})`;
  return coded(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
}

/**
 * Returns what an ES module threw, with the reason added if it used a variable of CommonJS.
 * @param {unknown} error
 */
function explained(error) {
  if (!(error instanceof ReferenceError)) return error;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(
    error.message,
  )?.[1];
  const url = name && binding('process').siteOfError(error)?.file;
  if (!url || url[0] === '/') return error;
  error.message += ' in ES module scope';
  if (name === 'require') error.message += ', you can use import instead';
  const file = url.startsWith('file:') ? binding('loader/modules').toPath(url) : '';
  if (file.endsWith('.js') && binding('loader').formatOf(file) === 'module') {
    error.message +=
      '\nThis file is an ES module because its package.json has "type": "module". ' +
      "To make it CommonJS, rename it to use the '.cjs' file extension.";
  }
  return error;
}

module.exports = {
  checkAttributes,
  explained,
  extension,
  importInCycle,
  invalidUrl,
  requireInCycle,
  requireOfAsync,
  requireOfModule,
  scheme,
  unknownFormat,
};
