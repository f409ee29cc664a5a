'use strict';
// Puts Node's flags into effect. A program that has none never loads this file.

const process = require('../process/process');

const host = binding('process');
const { flags } = host;

const BAD_OPTION = 9;

/** @param {string} text */
const complain = (text) => require('../process/output').write(2, `${text}\n`);

/** @param {string} message */
function refuse(message) {
  complain(`gyre: ${message}`);
  return host.exit(BAD_OPTION);
}

/** @param {string} [nodeOptions] */
function readFlags(nodeOptions = '') {
  const values = host.readFlags(nodeOptions);
  return typeof values === 'string' ? refuse(values) : values;
}

/** A later file overrides an earlier one, and the environment overrides them all. */
function loadEnvFiles() {
  const variables = {};
  for (const { name, value: file } of host.envFiles()) {
    try {
      Object.assign(variables, require('../process/env-file').readEnvFile(file));
    } catch (error) {
      const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code !== 'ENOENT') refuse(`${file}: ${message}`);
      if (name === 'env-file') refuse(`${file}: not found`);
      complain(`${file} not found. Continuing without it.`);
    }
  }
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}

/** @param {string} mode */
function disableProto(mode) {
  if (mode === 'delete') return Reflect.deleteProperty(Object.prototype, '__proto__');
  const deny = () => {
    const message = 'The `Object.prototype.__proto__` accessor has been disabled';
    throw require('../errors/errors').coded(Error, 'ERR_PROTO_ACCESS', message);
  };
  return Object.defineProperty(Object.prototype, '__proto__', { get: deny, set: deny });
}

function traceExit() {
  const { reallyExit } = process;
  process.reallyExit = (code) => {
    const frames = new Error().stack?.replace(/^.*/, '');
    complain(`(node:${process.pid}) WARNING: Exited the environment with code ${code}${frames}`);
    reallyExit(code);
  };
}

/** @param {{ execution?: string }} [options] */
function gc(options) {
  host.collectGarbage();
  return options?.execution === 'async' ? Promise.resolve() : undefined;
}

/**
 * @param {string} name of a member of `process`
 * @param {boolean} when the value of the flag that sets it
 */
const shownAs = (name, when) => (/** @type {boolean} */ value) =>
  value === when && Object.assign(process, { [name]: true });

/**
 * What is done at the start. Every other flag is read where it matters.
 * @type {Record<string, (value: any) => unknown>}
 */
const EFFECTS = {
  deprecation: shownAs('noDeprecation', false),
  warnings: shownAs('noProcessWarnings', false),
  'throw-deprecation': shownAs('throwDeprecation', true),
  'trace-deprecation': shownAs('traceDeprecation', true),
  'trace-warnings': shownAs('traceProcessWarnings', true),
  'disable-proto': disableProto,
  'dns-result-order': (order) => require('node:dns').setDefaultResultOrder(order),
  'enable-source-maps': (on) => on && require('../sourcemaps/support').setSourceMapsEnabled(true),
  'expose-gc': (on) => on && Object.assign(globalThis, { gc }),
  'network-family-autoselection': (on) => require('node:net').setDefaultAutoSelectFamily(on),
  'network-family-autoselection-attempt-timeout': (millis) =>
    require('node:net').setDefaultAutoSelectFamilyAttemptTimeout(Number(millis)),
  'stack-trace-limit': (limit) => (Error.stackTraceLimit = Number(limit)),
  title: (title) => (process.title = title),
  'trace-exit': (on) => on && traceExit(),
  watch: (on) => on && !flags.test && refuse('bad option: --watch works only with --test'),
};

/**
 * Applies the flags, loads the modules that they name, and then starts the program.
 * @param {(byImport?: boolean) => unknown} run is told if modules were imported first
 * @param {boolean} [isWorker] which has its variables from its parent
 */
function startWith(run, isWorker = false) {
  if (!isWorker) {
    readFlags();
    loadEnvFiles();
  }
  Object.assign(flags, readFlags(process.env.NODE_OPTIONS));
  for (const [name, value] of Object.entries(flags)) EFFECTS[name]?.(value);
  // Each test file has a process of its own, which loads them.
  const isForChildren =
    host.entry[0] === 'tests' && (flags.watch || flags['test-isolation'] !== 'none');
  if (isForChildren) run();
  else require('../loader/preload').preload(run);
}

module.exports = { startWith };
