'use strict';
// The forms that collect a child's output, and call back once.

const { Buffer } = require('../buffer/buffer');
const { codeOf } = require('../errors/errno');
const { coded } = require('../errors/errors');
const { validateFunction, validateObject } = require('../errors/validate');
const { checkLimits, checkText, isGiven, own } = require('./options');
const { spawn } = require('./spawn');

/** @typedef {import('./options').Options} Options */

const MAX_BUFFER = 1024 * 1024;

/** The options that go on to spawn as they are. */
const PASSED = ['cwd', 'env', 'gid', 'shell', 'signal', 'uid'];

/**
 * Reads (args?, options?, callback?).
 * @param {any[]} rest
 * @returns {[args: unknown[], options: Options, callback: AnyFunction | undefined]}
 */
function readArguments([...rest]) {
  const skipsArgs = isGiven(rest[0]) && !Array.isArray(rest[0]);
  if (skipsArgs && (typeof rest[0] === 'object' || typeof rest[0] === 'function')) rest.unshift([]);
  if (typeof rest[1] === 'function') rest.splice(1, 0, undefined);
  const [args, options, callback] = rest;
  if (isGiven(options)) validateObject(options, 'options');
  if (isGiven(callback)) validateFunction(callback, 'callback');
  if (isGiven(options?.argv0)) checkText(options.argv0, 'options.argv0');
  return [args ?? [], own(options), callback ?? undefined];
}

/**
 * @param {string} command
 * @param {any} options
 */
function forShell(command, options) {
  checkText(command, 'command');
  const copy = own(options);
  return own(copy, { shell: typeof copy.shell === 'string' ? copy.shell : true });
}

/**
 * Gathers a stream's chunks, up to a number of bytes. Returns what joins them.
 * @param {import('node:stream').Readable | null | undefined} stream
 * @param {Options} options
 * @param {() => void} overflow
 */
function gather(stream, { encoding, maxBuffer }, overflow) {
  const isText = encoding !== 'buffer' && Buffer.isEncoding(encoding);
  /** @type {any[]} */
  const chunks = [];
  let room = maxBuffer ?? Infinity;
  if (isText) stream?.setEncoding(encoding);
  stream?.on('data', (chunk) => {
    const size =
      room === Infinity ? 0 : Buffer.byteLength(chunk, stream.readableEncoding ?? 'utf8');
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) overflow();
  });
  return () => (isText || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/**
 * @param {string} file
 * @param {any[]} rest
 */
function execFile(file, ...rest) {
  const [args, given, callback] = readArguments(rest);
  const options = own({ encoding: 'utf8', maxBuffer: MAX_BUFFER }, given);
  const killSignal = checkLimits(options);
  const child = spawn(file, args, Object.fromEntries(PASSED.map((name) => [name, options[name]])));
  const { setTimeout, clearTimeout } = require('../timers/timers');
  /** @type {Error | undefined} */
  let problem;
  let wasCutShort = false;
  let isOver = false;

  const dropOutput = () => [child.stdout, child.stderr].forEach((stream) => stream?.destroy());

  function cutShort() {
    wasCutShort = true;
    dropOutput();
    try {
      child.kill(killSignal);
    } catch (error) {
      problem = /** @type {Error} */ (error);
      finish();
    }
  }

  const timer = options.timeout > 0 ? setTimeout(cutShort, options.timeout) : undefined;
  const [stdout, stderr] = /** @type {const} */ (['stdout', 'stderr']).map((name) =>
    gather(child[name], options, () => {
      const message = `${name} maxBuffer length exceeded`;
      problem = coded(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', message);
      cutShort();
    }),
  );

  /** @type {(code?: number | null, signal?: string | null) => void} */
  function finish(code, signal) {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    if (!callback) return;
    const output = [stdout(), stderr()];
    if (!problem && code === 0 && signal === null) return callback(null, ...output);
    const cmd = [file, ...args].join(' ');
    problem ??= Object.assign(new Error(`Command failed: ${cmd}\n${output[1]}`), {
      code: code && code < 0 ? codeOf(code) : code,
      killed: child.killed || wasCutShort,
      signal,
    });
    callback(Object.assign(problem, { cmd }), ...output);
  }

  return child.on('close', finish).on('error', (error) => {
    problem = error;
    dropOutput();
    finish();
  });
}

/**
 * @param {string} command
 * @param {any} [options]
 * @param {any} [callback]
 */
function exec(command, options, callback) {
  const lacksOptions = typeof options === 'function';
  const full = forShell(command, lacksOptions ? undefined : options);
  return execFile(command, full, lacksOptions ? options : callback);
}

for (const form of [exec, execFile]) {
  /** @param {unknown[]} args */
  const promised = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {(error: Error | null, stdout: unknown, stderr: unknown) => void} */
    const settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: Reflect.apply(form, undefined, [...args, settle]) });
  };
  Object.defineProperty(promised, 'name', { value: form.name });
  Object.defineProperty(form, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

module.exports = { MAX_BUFFER, exec, execFile, forShell, readArguments };
