'use strict';
// Starts the main script.

const process = require('../process/process');
const { defineLazy } = require('../lazy/lazy');

const loader = binding('loader');

/** @param {string} given */
function runFile(given) {
  const { Module } = require('./commonjs');
  const path = loader.absolute(given);
  process.argv.splice(1, 0, path);
  if (Module._findPath(path, [])) return void Module._load(path, null, true);
  require('../process/output').write(2, `Error: Cannot find module '${path}'\n`);
  process.exitCode = 1;
}

/** Under -e, `fs` and the like need no require(). */
function exposeBuiltins() {
  /** @type {Record<string, () => unknown>} */
  const makers = {};
  for (const id of loader.builtinNames) {
    if (id[0] === '_' || id.includes('/') || id.includes(':')) continue;
    if (id === 'crypto' || !(id in globalThis))
      makers[id] = () => require('./commonjs').loadBuiltin(id);
  }
  defineLazy(globalThis, makers, false);
}

/**
 * Runs code that has no file. It is a global script, and what a module would be given is global.
 * @param {string} name
 * @param {string} code
 */
function runText(name, code) {
  let script;
  try {
    script = loader.compileScript(code, name);
  } catch (error) {
    return require('./esm').runMain(loader.absolute(name), code, error);
  }
  /** @type {import('./commonjs').Module | undefined} */
  let made;
  const module = () => (made ??= require('./commonjs').standIn(name, loader.absolute(name)));
  defineLazy(globalThis, {
    module,
    exports: () => module().exports,
    require: () => require('./commonjs').requireFor(module()),
  });
  Object.assign(globalThis, { __filename: name, __dirname: '.' });
  script();
}

/**
 * @param {'file' | 'eval' | 'stdin'} kind
 * @param {string} text the file's name, or the code
 */
function runEntry(kind, text) {
  if (kind === 'file') return runFile(text);
  if (kind === 'eval') exposeBuiltins();
  else process.argv.splice(1, 0, '-');
  runText(`[${kind}]`, text);
}

module.exports = { runEntry };
