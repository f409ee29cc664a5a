'use strict';

const { Buffer } = require('../buffer/buffer');
const { Writable } = require('../stream/stream');
const { coded } = require('../errors/errors');
const { validateBoolean, validateFunction } = require('../errors/validate');
const { defineStream, initialize, kFile } = require('./stream-file');

/**
 * @typedef {import('node:stream').Writable & import('./stream-file').FileStream & { bytesWritten: number }} Self
 * @typedef {import('./stream-file').Callback} Callback
 */

/** How many writes in a row may take nothing before the stream gives up. */
const MAX_STALLS = 5;

/**
 * @this {Self}
 * @param {FsPath} path
 * @param {FsGivenOptions} given
 * @returns {Self | undefined}
 */
function WriteStream(path, given) {
  if (!(/** @type {unknown} */ (this) instanceof WriteStream))
    return Reflect.construct(WriteStream, [path, given]);
  const options = initialize(this, path, given, 'w');
  const { write, writev, fsync } = this[kFile].operations;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  else Object.assign(this, { _write: null });
  if (writev) validateFunction(writev, 'options.fs.writev');
  else Object.assign(this, { _writev: null });
  const flush = options.flush ?? false;
  validateBoolean(flush, 'options.flush');
  if (flush) validateFunction(fsync, 'options.fs.fsync');
  Object.assign(this, { flush, bytesWritten: 0 });
  Reflect.apply(Writable, this, [{ ...options, decodeStrings: true }]);
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

/**
 * Writes chunks in full. A program's own fs may take them a part at a time.
 * @param {Self} stream
 * @param {'write' | 'writev'} method
 * @param {Buffer[]} chunks
 * @param {Callback} callback
 */
function writeChunks(stream, method, chunks, callback) {
  const file = stream[kFile];
  let left = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  let position = stream.pos;
  let stalls = 0;

  function attempt() {
    if (method === 'writev') file.operations.writev(stream.fd, chunks, position, afterWrite);
    else file.operations.write(stream.fd, chunks[0], 0, left, position, afterWrite);
  }

  /** @type {FsCallback<number>} */
  function afterWrite(error, written) {
    if (error && error.code !== 'EAGAIN') return finish(error);
    if (stream.destroyed) {
      return finish(
        coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
      );
    }
    const count = error ? 0 : written;
    stream.bytesWritten += count;
    left -= count;
    stalls = count ? 0 : stalls + 1;
    if (!left) return finish();
    if (stalls > MAX_STALLS) return finish(coded(Error, 'ERR_SYSTEM_ERROR', `${method} failed`));
    if (position !== undefined) position += count;
    chunks = [Buffer.concat(chunks).subarray(count)];
    attempt();
  }

  /** @type {Callback} */
  function finish(error) {
    // The callback may start the next write, or destroy the stream.
    const { destroyed } = stream;
    if (!destroyed) file.endIo(error);
    callback(error);
    if (destroyed) file.endIo(error);
  }

  if (stream.pos !== undefined) stream.pos += left;
  file.beginIo();
  attempt();
}

defineStream(WriteStream, Writable, '_writableState', {
  /** @type {(this: Self, chunk: Buffer, encoding: string, callback: Callback) => void} */
  _write(chunk, encoding, callback) {
    writeChunks(this, 'write', [chunk], callback);
  },

  /** @type {(this: Self, writes: { chunk: Buffer }[], callback: Callback) => void} */
  _writev(writes, callback) {
    writeChunks(
      this,
      'writev',
      writes.map(({ chunk }) => chunk),
      callback,
    );
  },

  /** @type {(this: Self, callback?: Callback) => void} */
  close(callback) {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

/** The classes as fs shows them. A program may replace them. */
const classes = { WriteStream, FileWriteStream: WriteStream };

/** @type {(path: FsPath | undefined, options?: object) => import('node:fs').WriteStream} */
const createWriteStream = (path, options) =>
  Reflect.construct(classes.WriteStream, [path, options]);

module.exports = { classes, createWriteStream };
