'use strict';

const builtins = require('../builtins');

const files = binding('loader');

/** @type {Record<string, { exports: unknown }>} */
const cache = Object.create(null);

/** @param {string} file */
const folderOf = (file) => file.slice(0, file.lastIndexOf('/'));

/**
 * @param {string} file
 * @param {string} code
 */
function evaluate(file, code) {
  const module = (cache[file] = { exports: {} });
  if (file.endsWith('.json')) return (module.exports = JSON.parse(code));
  /** @param {string} request */
  const require = (request) => {
    if (request[0] === '.') return load(`${folderOf(file)}/${request}`);
    if (request[0] === '/') return load(request);
    return builtins.load(request.startsWith('node:') ? request.slice(5) : request);
  };
  const body = files.compile(code, file);
  body.call(module.exports, module.exports, require, module, file, folderOf(file));
  return module.exports;
}

/**
 * @param {string} path
 * @returns {unknown}
 */
function load(path) {
  for (const ending of ['', '.js', '.json', '/index.js']) {
    const file = files.realFile(path + ending);
    if (file !== undefined)
      return file in cache ? cache[file].exports : evaluate(file, files.read(file));
  }
  throw Object.assign(new Error(`Cannot find module '${path}'`), { code: 'MODULE_NOT_FOUND' });
}

/**
 * @param {'file' | 'eval' | 'stdin'} kind
 * @param {string} text
 */
function runEntry(kind, text) {
  if (kind !== 'file') return void evaluate(`${process.cwd()}/[${kind}]`, text);
  process.argv.splice(1, 0, text);
  load(text);
}

module.exports = { runEntry };
