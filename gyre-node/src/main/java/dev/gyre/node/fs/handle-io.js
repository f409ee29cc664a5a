'use strict';
// What a FileHandle does with its descriptor. Each await here is a promise job that programs can
// observe, so the depth of these async functions is part of Node's order.

const { validateAbortSignal } = require('../errors/validate');
const { Collector } = require('./collector');
const { request } = require('./forms');

const system = binding('fs');
const ranges = () => require('./ranges');

const MAX_WRITE = 512 * 1024;

/** @typedef {NodeJS.ArrayBufferView | string} Chunk */
/** @typedef {Chunk | Iterable<Chunk> | AsyncIterable<Chunk>} Contents */

/** @param {AbortSignal | undefined} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw require('./failures').aborted(signal);
}

/**
 * A handle takes a null length for all the room there is, where fs.read takes it for 0.
 * @param {import('./ranges').ReadOptions | null | undefined} options
 */
function withoutNullLength(options) {
  if (options?.length !== null) return options;
  const { buffer, offset, position } = options;
  return { buffer, offset, position };
}

/**
 * @param {number} fd
 * @param {any} target a buffer, or options
 * @param {any} offset or options
 * @param {number | null} [length]
 * @param {import('./ranges').Position} [position]
 */
async function read(fd, target, offset, length, position) {
  const { calls, readRange, readRangeIn, readRangeOf } = ranges();
  let range;
  if (!ArrayBuffer.isView(target)) range = readRangeOf(withoutNullLength(target));
  else if (typeof offset === 'object' && offset !== null)
    range = readRangeIn(target, withoutNullLength(offset));
  else range = readRange(target, offset, length ?? target.byteLength - (offset ?? 0), position);
  const bytesRead = range.length === 0 ? 0 : await request(calls.read, fd, range);
  return { __proto__: null, bytesRead, buffer: range.buffer };
}

/**
 * @param {number} fd
 * @param {Chunk} buffer
 * @param {unknown[]} rest
 */
async function write(fd, buffer, ...rest) {
  const isEmpty = ArrayBuffer.isView(buffer) && buffer.byteLength === 0;
  const bytesWritten = isEmpty ? 0 : await request(ranges().calls.write, fd, buffer, ...rest);
  return { __proto__: null, bytesWritten, buffer };
}

/**
 * @param {number} fd
 * @param {ArrayBufferView[]} buffers
 * @param {number} [position]
 */
async function readv(fd, buffers, position) {
  const bytesRead = await request(ranges().calls.readv, fd, buffers, position);
  return { __proto__: null, bytesRead, buffers };
}

/**
 * @param {number} fd
 * @param {ArrayBufferView[]} buffers
 * @param {number} [position]
 */
async function writev(fd, buffers, position) {
  const { calls, isEmptyList } = ranges();
  const bytesWritten = isEmptyList(buffers)
    ? 0
    : await request(calls.writev, fd, buffers, position);
  return { __proto__: null, bytesWritten, buffers };
}

/**
 * @param {number} fd
 * @param {FsOptions} options
 * @param {() => void} [afterStep] called as each call ends
 */
async function readContents(fd, { encoding, signal }, afterStep) {
  throwIfAborted(signal);
  const size = await request(system.size, fd);
  afterStep?.();
  throwIfAborted(signal);
  const collector = new Collector(size);
  /** @type {FsCall<[], number>} */
  const readMore = (done) => collector.read(done, fd);
  while (collector.add(await request(readMore))) {
    afterStep?.();
    throwIfAborted(signal);
  }
  afterStep?.();
  return collector.contents(encoding);
}

/**
 * @param {unknown} data
 * @returns {data is Iterable<Chunk> | AsyncIterable<Chunk>}
 */
const isSequence = (data) =>
  typeof data === 'object' &&
  data !== null &&
  !ArrayBuffer.isView(data) &&
  (Symbol.iterator in data || Symbol.asyncIterator in data);

/**
 * Checks the arguments of writeFile, and returns the function that writes to a descriptor.
 * @param {Contents} data
 * @param {FsOptions & { encoding: BufferEncoding }} options
 */
function contentsWriter(data, { encoding, signal }) {
  const bytes = isSequence(data) ? undefined : require('./write-file').toBytes(data, encoding);
  validateAbortSignal(signal, 'signal');

  /**
   * @param {number} fd
   * @param {NodeJS.ArrayBufferView} view
   * @param {() => void} [afterStep] called as each call ends
   */
  async function writeBytes(fd, view, afterStep) {
    throwIfAborted(signal);
    for (let at = 0; at < view.byteLength;) {
      throwIfAborted(signal);
      at += (await write(fd, view, at, Math.min(MAX_WRITE, view.byteLength - at))).bytesWritten;
      afterStep?.();
    }
  }

  /** @param {number} fd */
  async function writeSequence(fd) {
    const { Buffer } = require('../buffer/buffer');
    throwIfAborted(signal);
    for await (const chunk of /** @type {AsyncIterable<Chunk>} */ (data)) {
      await writeBytes(fd, ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding));
      throwIfAborted(signal);
    }
  }

  /**
   * @param {number} fd
   * @param {() => void} [afterStep]
   */
  function writeTo(fd, afterStep) {
    if (!bytes) return writeSequence(fd);
    afterStep?.();
    return writeBytes(fd, bytes, afterStep);
  }

  return writeTo;
}

/** Where a FileHandle keeps the count of those who use its descriptor. */
const kShare = Symbol('share');

module.exports = {
  contentsWriter,
  kShare,
  read,
  readContents,
  readv,
  throwIfAborted,
  write,
  writev,
};
