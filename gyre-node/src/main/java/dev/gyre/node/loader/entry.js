'use strict';
// Starts the main script.

const process = require('../process/process');
const { defineLazy } = require('../lazy/lazy');

const loader = binding('loader');

/**
 * @param {string} kind
 * @param {string} text
 */
function setArgv(kind, text) {
  if (kind === 'file') process.argv.splice(1, 0, loader.absolute(text));
  if (kind === 'stdin') process.argv.splice(1, 0, '-');
}

/** @param {boolean} [mayBeMissing] */
function findMain(mayBeMissing) {
  const [, path] = process.argv;
  const file = require('./commonjs').Module._findPath(path, [], true);
  if (file || mayBeMissing) return file || undefined;
  require('../process/output').write(
    2,
    `Error: Cannot find module '${path}'\n  code: 'MODULE_NOT_FOUND'\n`,
  );
  process.exitCode = 1;
}

/** Tells of a file that require() would wrongly take for CommonJS. @param {string} file */
const isForImport = (file) =>
  !file.endsWith('js') &&
  (file.endsWith('.wasm') ||
    (!loader.formatOf(file) && loader.formatOf(`${file}.js`) === 'module'));

function runFile() {
  const file = findMain();
  if (file === undefined) return;
  if (isForImport(file)) require('./esm').runMainAt(binding('loader/modules').toUrl(file));
  else require('./commonjs').Module.runMain(process.argv[1]);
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
 * @param {() => unknown} script
 */
function runScript(name, script) {
  /** @type {import('./commonjs').Module | undefined} */
  let made;
  const module = () => (made ??= require('./commonjs').standIn(name, loader.absolute(name)));
  defineLazy(globalThis, {
    module,
    exports: () => module().exports,
    require: () => require('./commonjs').requireFor(module()),
  });
  Object.assign(globalThis, { __filename: name, __dirname: '.' });
  return script();
}

/**
 * Starts a program that has no flags.
 * @param {string} kind
 * @param {string} text
 * @param {(name: string, code: string) => void} otherwise takes what is no script
 */
function runEntry(kind, text, otherwise) {
  if (kind === 'file') return runFile();
  if (kind === 'eval') exposeBuiltins();
  const name = `[${kind}]`;
  let script;
  try {
    script = loader.compileScript(text, name);
  } catch {
    return otherwise(name, text);
  }
  runScript(name, script);
}

module.exports = { exposeBuiltins, findMain, runEntry, runFile, runScript, setArgv };
