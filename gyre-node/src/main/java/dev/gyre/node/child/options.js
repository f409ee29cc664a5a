'use strict';
// Checks what spawn and its kin were given, and works out the program, arguments and environment.

const { Buffer } = require('../buffer/buffer');
const { coded, invalidArgType, invalidArgValue, outOfRange } = require('../errors/errors');
const { validateBoolean, validateObject, validateString } = require('../errors/validate');
const { signals } = require('../process/signals');

/** @typedef {Record<string, any>} Options */

/** Passed on even to a child that is given an environment of its own. */
const COVERAGE = 'NODE_V8_COVERAGE';

let hasWarnedOfShell = false;

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/**
 * Copies options, so that nothing on Object.prototype counts as one.
 * @param {...(Options | undefined | null)} sources
 * @returns {Options}
 */
const own = (...sources) => Object.assign(Object.create(null), ...sources);

/** @type {(value: unknown, name: string) => void} */
function checkNoNul(value, name) {
  if (typeof value !== 'string' || !value.includes('\0')) return;
  throw invalidArgValue(name, value, 'must be a string without null bytes');
}

/** @type {(value: unknown, name: string) => void} */
function checkText(value, name) {
  validateString(value, name);
  checkNoNul(value, name);
}

/** @type {(words: unknown[], name: string) => void} */
const checkWords = (words, name) => words.forEach((word, at) => checkNoNul(word, `${name}[${at}]`));

/** @type {(value: any, name: string) => string} */
function toPath(value, name) {
  let path = value;
  if (value instanceof Uint8Array) path = Buffer.from(value).toString();
  else if (typeof value !== 'string') {
    const { fileURLToPath, isURL } = require('../url/file');
    if (!isURL(value)) throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
    path = fileURLToPath(value);
  }
  if (!path.includes('\0')) return path;
  throw invalidArgValue(name, value, 'must be a string, Uint8Array, or URL without null bytes');
}

/** @type {(signal: unknown) => number} */
function signalNumber(signal) {
  const number = typeof signal === 'string' ? signals[signal.toUpperCase()] : signal;
  if (typeof number === 'number' && signalName(number)) return number;
  throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${String(signal)}`);
}

/** @param {number} number */
const signalName = (number) => Object.keys(signals).find((name) => signals[name] === number);

/**
 * Checks the options that limit a child's life, and returns the signal that ends it.
 * @param {Options} options
 */
function checkLimits({ timeout, maxBuffer, killSignal }) {
  if (isGiven(timeout) && !(Number.isInteger(timeout) && Number(timeout) >= 0)) {
    throw outOfRange('timeout', 'an unsigned integer', timeout);
  }
  if (isGiven(maxBuffer) && !(typeof maxBuffer === 'number' && maxBuffer >= 0)) {
    throw outOfRange('options.maxBuffer', 'a positive number', maxBuffer);
  }
  if (isGiven(killSignal) && typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  return signalNumber(killSignal ?? 'SIGTERM');
}

/** @param {Options} options */
function checkKinds(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (isGiven(options[name])) validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    const id = options[name];
    if (!isGiven(id) || (typeof id === 'number' && id === (id | 0))) continue;
    throw invalidArgType(`options.${name}`, 'int32', id);
  }
  const { shell, argv0 } = options;
  if (isGiven(shell) && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  checkNoNul(shell, 'options.shell');
  if (isGiven(argv0)) checkText(argv0, 'options.argv0');
}

/**
 * Inherited variables count, and undefined ones do not.
 * @param {Options} env
 */
function toPairs(env) {
  const pairs = [];
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0'))
      checkNoNul(name.includes('\0') ? name : `${value}`, `options.env['${name}']`);
    pairs.push(pair);
  }
  const coverage = process.env[COVERAGE];
  return coverage && !(COVERAGE in env) ? [...pairs, `${COVERAGE}=${coverage}`] : pairs;
}

/**
 * @param {string} command
 * @param {unknown[]} args
 */
function toShellLine(command, args) {
  if (args.length > 0 && !hasWarnedOfShell) {
    hasWarnedOfShell = true;
    const text =
      'Passing args to a child process with shell option true can lead to security ' +
      'vulnerabilities, as the arguments are not escaped, only concatenated.';
    process.emitWarning(text, 'DeprecationWarning', 'DEP0190');
  }
  return [command, ...args].join(' ');
}

/**
 * Reads (file, args?, options?), and returns the options in the form of ChildProcess#spawn.
 * @param {string} file
 * @param {any} [second]
 * @param {any} [third]
 */
function normalize(file, second, third) {
  checkText(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  const hasArgs = Array.isArray(second) || !isGiven(second);
  if (!hasArgs && typeof second !== 'object') throw invalidArgType('args', 'object', second);
  const [args, given = {}] = hasArgs ? [second ?? [], third] : [[], second];
  checkWords(args, 'args');
  validateObject(given, 'options');

  const options = own(given);
  if (isGiven(options.cwd)) options.cwd = toPath(options.cwd, 'options.cwd');
  checkKinds(options);
  const { shell, argv0, env } = options;
  options.file = shell === true ? '/bin/sh' : shell || file;
  options.args = [argv0 ?? options.file, ...(shell ? ['-c', toShellLine(file, args)] : args)];
  options.envPairs = toPairs(env || process.env);
  return options;
}

module.exports = {
  checkLimits,
  checkNoNul,
  checkText,
  checkWords,
  isGiven,
  normalize,
  own,
  signalName,
  signalNumber,
  toPath,
};
