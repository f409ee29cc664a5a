'use strict';
// The forms that block until the child has ended.

const { Buffer } = require('../buffer/buffer');
const { invalidArgType } = require('../errors/errors');
const { failure } = require('../process/failures');
const { MAX_BUFFER, forShell, readArguments } = require('./exec');
const { checkLimits, normalize, own, signalName } = require('./options');
const { toCommand, toSlots } = require('./stdio');

const host = binding('child');

/** @typedef {import('./options').Options} Options */

/** @param {Options} options */
function inputOf({ input, encoding }) {
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string')
    return Buffer.from(input, encoding === 'buffer' ? 'utf8' : encoding);
  const types = ['Buffer', 'TypedArray', 'DataView', 'string'];
  throw invalidArgType('options.stdio[0]', types, input);
}

/**
 * @param {ArrayBuffer | undefined} bytes
 * @param {Options} options
 */
function decode(bytes, { encoding }) {
  if (!bytes) return null;
  const buffer = Buffer.from(bytes);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/**
 * @param {string} file
 * @param {unknown} [args]
 * @param {unknown} [given]
 */
function spawnSync(file, args, given) {
  const options = own({ maxBuffer: MAX_BUFFER }, normalize(file, args, given));
  const signal = checkLimits(options);
  const slots = toSlots(options.stdio, true);
  if (options.input) {
    slots[0].input = inputOf(options);
    // Input takes the place of a shared descriptor, but not of 'ignore'.
    if (slots[0].use === 'SHARE') slots[0].use = 'PIPE';
  }
  const limits = { millis: options.timeout ?? 0, bytes: options.maxBuffer || Infinity, signal };
  const ran = host.run(toCommand(options, slots), limits);
  const { outcome } = ran;
  const code = ran.failure ?? outcome?.failure;
  const details = { path: options.file, spawnargs: options.args.slice(1) };
  const output = outcome?.output.map((bytes) => decode(bytes, options)) ?? null;
  const endedBy = outcome?.ending.signal;
  return {
    ...(code && { error: Object.assign(failure(`spawnSync ${options.file}`, code), details) }),
    status: outcome && !endedBy ? outcome.ending.code : null,
    signal: endedBy ? (signalName(endedBy) ?? '') : null,
    output,
    pid: outcome?.pid ?? 0,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/**
 * Returns the output of a child that succeeded, and throws for any other.
 * @param {string} file
 * @param {unknown[]} args
 * @param {Options} options
 */
function outputOf(file, args, options) {
  const result = spawnSync(file, args, options);
  const { error, status, stdout, stderr } = result;
  if (!options.stdio && stderr) process.stderr.write(stderr);
  if (!error && status === 0) return stdout;
  const command = [options.argv0 || file, ...args].join(' ');
  const complaint = stderr?.length ? `\n${stderr}` : '';
  throw Object.assign(error || new Error(`Command failed: ${command}${complaint}`), result);
}

/**
 * @param {string} file
 * @param {any[]} rest
 */
function execFileSync(file, ...rest) {
  const [args, options] = readArguments(rest);
  return outputOf(file, args, options);
}

/**
 * @param {string} command
 * @param {unknown} [options]
 */
function execSync(command, options) {
  return outputOf(command, [], forShell(command, options));
}

module.exports = { execFileSync, execSync, spawnSync };
