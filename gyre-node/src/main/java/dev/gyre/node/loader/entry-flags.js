'use strict';
// Starts the main script in the ways that only a flag asks for.

const process = require('../process/process');
const { exposeBuiltins, findMain, runFile, runScript } = require('./entry');

const loader = binding('loader');
const { flags } = binding('process');

const esm = () => require('./esm');
const engine = () => binding('loader/modules');

/** @type {(code: string, name: string) => string} */
const strip = (code, name) => require('../typescript/typescript').strip(code, name);

/**
 * Throws the syntax error, if the code has one.
 * @param {string} name
 * @param {string} text
 * @param {string} [format]
 */
function check(name, text, format = '') {
  const code = format.endsWith('typescript') ? strip(text, name) : text;
  if (format.startsWith('module')) return void require('./graph').define(name, code);
  try {
    loader.compile(code, name);
  } catch (error) {
    if (format.startsWith('commonjs')) throw error;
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
 * Returns a function that runs the code, or throws its syntax error.
 * @param {string} name
 * @param {string} code
 * @param {string} format
 * @returns {() => void}
 */
function prepare(name, code, format) {
  let scriptError;
  try {
    const script = format.startsWith('module') ? undefined : loader.compileScript(code, name);
    if (script)
      return () => (flags.print ? print(runScript(name, script)) : runScript(name, script));
  } catch (error) {
    if (format.startsWith('commonjs')) throw error;
    scriptError = error;
  }
  const url = `${engine().toUrl('_').slice(0, -1)}[eval1]`;
  require('./graph').define(url, code, scriptError);
  return () => {
    if (!flags.print) return esm().runMain(url, code);
    const message = '--print cannot be used with ESM input';
    throw require('../errors/errors').coded(Error, 'ERR_EVAL_ESM_CANNOT_PRINT', message);
  };
}

/**
 * Code with no stated type is TypeScript only if it is not JavaScript.
 * @param {string} name
 * @param {string} code
 */
function runText(name, code) {
  const format = flags['input-type'] ?? '';
  if (flags.check) return check(name, code, format);
  let run;
  try {
    run = prepare(name, format.endsWith('typescript') ? strip(code, name) : code, format);
  } catch (error) {
    if (format || flags['strip-types'] === false) throw error;
    try {
      run = prepare(name, strip(code, name), format);
    } catch {
      throw error;
    }
  }
  run();
}

/** @param {string} [file] */
const isModule = (file) => file !== undefined && loader.formatOf(file)?.startsWith('module');

/**
 * @param {string} given
 * @param {boolean} byImport
 */
function runFlaggedFile(given, byImport) {
  if (flags['entry-url']) {
    process.argv[1] = given;
    require('../process/warnings').warnExperimental('--entry-url');
    return esm().runMainAt(new URL(given, engine().toUrl('[entry]')).href);
  }
  if (flags.check) {
    const file = findMain();
    return file && check(file, loader.read(file), loader.formatOf(file));
  }
  if (flags['input-type'] && isModule(findMain(true))) {
    const message = '--input-type can only be used with string input via --eval, --print, or STDIN';
    throw require('../errors/errors').coded(Error, 'ERR_INPUT_TYPE_NOT_ALLOWED', message);
  }
  const isHooked = require('./commonjs').plugins.hooks && isModule(findMain(true));
  // A hook may know of a main script that the disk does not.
  if (byImport || isHooked) esm().runMainAt(engine().toUrl(findMain(true) ?? process.argv[1]));
  else runFile();
}

/**
 * @param {'file' | 'eval' | 'stdin' | 'tests'} kind
 * @param {string} text the file's name, or the code
 * @param {boolean} [byImport] whether modules were imported first
 */
function runFlagged(kind, text, byImport = false) {
  if (kind === 'tests') return require('../runner/run').main(process.argv.slice(1));
  if (kind === 'file') return runFlaggedFile(text, byImport);
  if (kind === 'eval') exposeBuiltins();
  return runText(`[${kind}]`, text);
}

module.exports = { runFlagged, runText };
