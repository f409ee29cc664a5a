'use strict';
// Starts the main script in the ways that only a flag asks for.

const process = require('../process/process');
const { exposeBuiltins, findMain, runFile, runScript } = require('./entry');

const loader = binding('loader');
const { flags } = binding('process');

const esm = () => require('./esm');
const engine = () => binding('loader/modules');

/**
 * Throws the syntax error, if the code has one.
 * @param {string} name
 * @param {string} code
 * @param {string} [format]
 */
function check(name, code, format) {
  if (format === 'module') return void require('./graph').define(name, code);
  try {
    loader.compile(code, name);
  } catch (error) {
    if (format === 'commonjs') throw error;
    require('./graph').define(name, code, error);
  }
}

/**
 * What a script leaves is printed last, when a promise has had its time.
 * @param {unknown} result
 */
function print(result) {
  const show = () => {
    process.off('beforeExit', show).off('exit', show);
    console.log(result);
  };
  process.on('beforeExit', show).on('exit', show);
}

/**
 * @param {string} name
 * @param {string} code
 * @param {unknown} [scriptError] given if only its syntax says that it is an ES module
 */
function runModuleText(name, code, scriptError) {
  const file = loader.absolute(name);
  if (!flags.print) return esm().runMain(file, code, scriptError);
  require('./graph').define(engine().toUrl(file), code, scriptError);
  const message = '--print cannot be used with ESM input';
  throw require('../errors/errors').coded(Error, 'ERR_EVAL_ESM_CANNOT_PRINT', message);
}

/**
 * @param {string} name
 * @param {string} code
 */
function runText(name, code) {
  const format = flags['input-type'];
  if (flags.check) return check(name, code, format);
  if (format === 'module') return runModuleText(name, code);
  let script;
  try {
    script = loader.compileScript(code, name);
  } catch (error) {
    if (format === 'commonjs') throw error;
    return runModuleText(name, code, error);
  }
  const result = runScript(name, script);
  if (flags.print) print(result);
}

/**
 * @param {string} given
 * @param {boolean} byImport
 */
function runFlaggedFile(given, byImport) {
  if (flags['entry-url']) {
    process.argv[1] = given;
    process.emitWarning(
      '--entry-url is an experimental feature and might change at any time',
      'ExperimentalWarning',
    );
    return esm().runMainAt(new URL(given, engine().toUrl('[entry]')).href);
  }
  // A hook may know of a main script that the disk does not.
  if (byImport) return esm().runMainAt(engine().toUrl(findMain(true) ?? process.argv[1]));
  if (!flags.check) return runFile();
  const file = findMain();
  if (file) check(file, loader.read(file), loader.formatOf(file));
}

/**
 * @param {'file' | 'eval' | 'stdin' | 'tests'} kind
 * @param {string} text the file's name, or the code
 * @param {boolean} [byImport] whether modules were imported first
 */
function runFlagged(kind, text, byImport = false) {
  if (kind === 'tests') throw require('../errors/errors').notBuilt('--test');
  if (kind === 'file') return runFlaggedFile(text, byImport);
  if (kind === 'eval') exposeBuiltins();
  return runText(`[${kind}]`, text);
}

module.exports = { runFlagged, runModuleText, runText };
