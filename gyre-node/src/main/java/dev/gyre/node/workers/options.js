'use strict';
// Checks the arguments of `new Worker`.

const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateArray, validateString } = require('../errors/validate');
const { links } = require('../lazy/lazy');

const native = binding('workers');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
const MEGABYTE = 2 ** 20;
const USUAL_STACK_MB = 4;

/** Gyre's own start needs this much. */
const LEAST_STACK_MB = 0.25;

/** @typedef {import('node:worker_threads').WorkerOptions} Options */

/**
 * @param {any} filename
 * @param {Options} options
 * @returns {{ kind: 'file' | 'eval' | 'url', text: string }}
 */
function entryOf(filename, options) {
  if (options.eval) {
    if (typeof filename === 'string') return { kind: 'eval', text: filename };
    throw invalidArgValue(
      'options.eval',
      options.eval,
      "must be false when 'filename' is not a string",
    );
  }
  if (links.isURL?.(filename)) {
    if (filename.protocol === 'data:') return { kind: 'url', text: filename.href };
    return { kind: 'file', text: require('node:url').fileURLToPath(filename) };
  }
  if (typeof filename !== 'string') throw invalidArgType('filename', ['string', 'URL'], filename);
  if (/^\.{0,2}\//.test(filename))
    return { kind: 'file', text: binding('loader').absolute(filename) };
  const scheme = /^(file:\/\/|data:)/.exec(filename)?.[0];
  const message =
    'The worker script or module filename must be an absolute path or a relative path starting ' +
    `with './' or '../'.${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} Received "${filename}"`;
  throw coded(TypeError, 'ERR_WORKER_PATH', message);
}

/** @param {unknown} env */
function envOf(env) {
  if (env === undefined || env === null || env === SHARE_ENV) return envOf(process.env);
  if (typeof env !== 'object') {
    const others = ['undefined', 'null', 'worker_threads.SHARE_ENV'];
    throw invalidArgType('options.env', ['object', ...others], env);
  }
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, `${value}`]));
}

/**
 * @param {string} where
 * @param {string | undefined} fault
 */
function refuseFlags(where, fault) {
  if (fault === undefined) return;
  const message = `Initiated Worker with invalid ${where}: ${fault}`;
  throw coded(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
}

/** @param {Options['resourceLimits']} given */
function limitsOf(given) {
  const limits = {
    maxYoungGenerationSizeMb: -1,
    maxOldGenerationSizeMb: -1,
    codeRangeSizeMb: -1,
    stackSizeMb: USUAL_STACK_MB,
  };
  for (const name of /** @type {(keyof typeof limits)[]} */ (Object.keys(limits))) {
    const value = given?.[name];
    if (typeof value === 'number' && value > 0) limits[name] = value;
  }
  return limits;
}

/**
 * @param {unknown} filename
 * @param {Options} options
 */
function read(filename, options) {
  const { argv, execArgv, name = '' } = options;
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  if (argv) validateArray(argv, 'options.argv');
  const entry = entryOf(filename, options);
  const env = envOf(options.env);
  if (name) validateString(name, 'options.name');
  const flags = execArgv?.map?.(String);
  if (flags) refuseFlags('execArgv flags', native.findFault(flags, ''));
  if (env.NODE_OPTIONS && env.NODE_OPTIONS !== process.env.NODE_OPTIONS) {
    refuseFlags('NODE_OPTIONS env variable', native.findFault([], env.NODE_OPTIONS));
  }
  const limits = limitsOf(options.resourceLimits);
  const { maxOldGenerationSizeMb: old, maxYoungGenerationSizeMb: young, stackSizeMb } = limits;
  const setting = {
    argv: argv?.map?.(String) ?? [],
    execArgv: flags ?? binding('process').execArgv,
    env,
    heapBytes: old > 0 ? (old + Math.max(0, young)) * MEGABYTE : 0,
    stack: Math.max(stackSizeMb, LEAST_STACK_MB) / USUAL_STACK_MB,
    closesFiles: options.trackUnmanagedFds ?? true,
  };
  const sharesEnv = Object.is(options.env, SHARE_ENV);
  return { entry, name: name ? name.trim() : '', limits, setting, sharesEnv };
}

module.exports = { read };
