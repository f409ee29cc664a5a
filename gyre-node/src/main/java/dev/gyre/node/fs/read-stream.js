'use strict';

const { Buffer } = require('../buffer/buffer');
const { Readable, finished } = require('../stream/stream');
const { outOfRange } = require('../errors/errors');
const { validateFunction, validateInteger } = require('../errors/validate');
const { defineStream, initialize, kFile } = require('./stream-file');

/**
 * @typedef {import('node:stream').Readable & import('./stream-file').FileStream & { end: number, bytesRead: number, _readableState: { errored: Error | null, errorEmitted: boolean } }} Self
 */

/**
 * @this {Self}
 * @param {FsPath} path
 * @param {FsGivenOptions} given
 * @returns {Self | undefined}
 */
function ReadStream(path, given) {
  if (!(/** @type {unknown} */ (this) instanceof ReadStream))
    return Reflect.construct(ReadStream, [path, given]);
  const options = initialize(this, path, given, 'r');
  validateFunction(this[kFile].operations.read, 'options.fs.read');
  const { start = 0, end = Infinity, highWaterMark = 64 * 1024 } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(this, { end, bytesRead: 0 });
  Reflect.apply(Readable, this, [{ ...options, highWaterMark }]);
}

/**
 * A stream that does not close itself reports a failure and stays as it is.
 * @param {Self} stream
 * @param {Error} error
 */
function fail(stream, error) {
  if (stream.autoClose) return void stream.destroy(error);
  const state = stream._readableState;
  state.errored ??= error;
  if (state.errorEmitted) return;
  state.errorEmitted = true;
  stream.emit('error', error);
}

/**
 * @this {Self}
 * @param {number} wanted
 */
function _read(wanted) {
  const length = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
  if (length <= 0) return void this.push(null);
  const file = this[kFile];
  /** @type {(error: Error | null, count: number, buffer: Buffer) => void} */
  const afterRead = (error, count, buffer) => {
    const { destroyed } = this;
    file.endIo(error);
    if (destroyed) return;
    if (error) return fail(this, error);
    if (!(count > 0)) return void this.push(null);
    if (this.pos !== undefined) this.pos += count;
    this.bytesRead += count;
    // A short chunk is copied, so that it does not keep the whole buffer alive.
    this.push(count === buffer.length ? buffer : Buffer.copyBytesFrom(buffer, 0, count));
  };
  file.beginIo();
  file.operations.read(this.fd, Buffer.allocUnsafeSlow(length), 0, length, this.pos, afterRead);
}

/**
 * @this {Self}
 * @param {import('./stream-file').Callback} [callback]
 */
function close(callback) {
  if (typeof callback === 'function') finished(this, callback);
  this.destroy();
}

defineStream(ReadStream, Readable, '_readableState', { _read, close });

/** The classes as fs shows them. A program may replace them. */
const classes = { ReadStream, FileReadStream: ReadStream };

/** @type {(path: FsPath | undefined, options?: object) => import('node:fs').ReadStream} */
const createReadStream = (path, options) => Reflect.construct(classes.ReadStream, [path, options]);

module.exports = { classes, createReadStream };
