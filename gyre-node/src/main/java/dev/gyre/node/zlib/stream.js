'use strict';
// The transform behind every zlib class. Each step on the pool makes one chunk at most, and the
// next waits until the reader wants more, so a small input that inflates hugely takes no memory.

const { Buffer } = require('../buffer/buffer');
const { coded } = require('../errors/errors');
const process = require('../process/process');
const { Transform, finished } = require('../stream/stream');
const { Engine, inRange } = require('./engine');
const { constants: Z } = require('./constants');

const ENGINE = Symbol('engine');
const SCRATCH = Symbol('scratch');
const STALLED = Symbol('stalled');

/** Written in place of data, so that a flush keeps its place among the writes. By flush mode. */
const FLUSHES = Array.from({ length: Z.Z_BLOCK + 1 }, () => Buffer.alloc(0));

/**
 * The members that start with _ are Node's private ones, which tar and pngjs depend on.
 * @typedef {import('node:stream').Transform & {
 *   [ENGINE]: Engine, [STALLED]?: () => void, [SCRATCH]?: Buffer,
 *   _handle: Engine | null, bytesWritten: number,
 *   flush(mode: number, callback: () => void): void }} ZlibStream
 * @typedef {(error?: Error | null) => void} Done
 */

/**
 * Not a class, because packages call the constructors on objects of their own.
 * @this {ZlibStream}
 * @param {import('./engine').Kind} kind
 * @param {import('./engine').Options} options
 */
function Zlib(kind, options) {
  const engine = new Engine(kind, options, (error) => this.destroy(error));
  const bytesOnly = { encoding: undefined, objectMode: false, writableObjectMode: false };
  Reflect.apply(Transform, this, [{ ...options, ...bytesOnly }]);
  Object.assign(this, { [ENGINE]: engine, _handle: engine, bytesWritten: 0 });
  Object.assign(this, {
    _writeState: engine.leftOver,
    _chunkSize: engine.stepSize,
    _outOffset: 0,
    _defaultFlushFlag: engine.flush,
    _finishFlushFlag: engine.finishFlush,
  });
}

/**
 * @param {ZlibStream} stream
 * @param {Buffer} input
 * @param {number} flush
 * @param {Done} done
 */
function pump(stream, input, flush, done) {
  if (stream.destroyed) return process.nextTick(done);
  stream[ENGINE].stepLater(input, flush, (result) => {
    if (result instanceof Error) return void stream.destroy(result);
    if (stream.destroyed) return done();
    const [output, bytesRead] = result;
    stream.bytesWritten += bytesRead;
    const wanted = output.byteLength === 0 || stream.push(Buffer.from(output));
    if (output.byteLength < stream[ENGINE].stepSize || stream.destroyed) {
      // Input that is left over comes after the end of the compressed data.
      if (bytesRead < input.length && stream[ENGINE].rejectsJunk) {
        const message = 'Trailing junk found after the end of the compressed stream';
        return void stream.destroy(coded(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message));
      }
      if (bytesRead < input.length) stream.push(null);
      return done();
    }
    const next = () => pump(stream, input.subarray(bytesRead), flush, done);
    if (wanted) next();
    else stream[STALLED] = next;
  });
}

/** @type {ThisType<ZlibStream> & object} */
const methods = {
  /** @type {import('node:stream').Transform['_transform']} */
  _transform(chunk, encoding, done) {
    const engine = this[ENGINE];
    const asked = chunk.length === 0 ? FLUSHES.indexOf(chunk) : -1;
    const last = this.writableEnded && this.writableLength === chunk.length;
    pump(this, chunk, last ? engine.finishFlush : asked < 0 ? engine.flush : asked, done);
  },

  /** @param {Done} done */
  _flush(done) {
    pump(this, FLUSHES[Z.Z_FINISH], this[ENGINE].finishFlush, done);
  },

  /**
   * With this, Transform flushes on 'prefinish', and 'finish' does not wait for a reader.
   * @param {Done} done
   */
  _final(done) {
    done();
  },

  /** @param {number} size */
  _read(size) {
    const next = this[STALLED];
    this[STALLED] = undefined;
    if (next) next();
    else Transform.prototype._read.call(this, size);
  },

  /** @type {import('node:stream').Transform['_destroy']} */
  _destroy(error, done) {
    this[ENGINE].close();
    this._handle = null;
    done(error);
  },

  /**
   * Without a callback, converts a chunk on this thread and closes the handle.
   * @param {Buffer} input
   * @param {number} flush
   * @param {Done} [done]
   */
  _processChunk(input, flush, done) {
    if (typeof done === 'function') return pump(this, input, flush, done);
    const engine = this[ENGINE];
    const chunks = [];
    try {
      for (let length = 0, full = true; full;) {
        const result = engine.step(input, flush);
        if (result instanceof Error) throw result;
        const [output, bytesRead] = result;
        const refusal = engine.refuse((length += output.byteLength));
        if (refusal) throw refusal;
        chunks.push(Buffer.from(output));
        input = input.subarray(bytesRead);
        this.bytesWritten += bytesRead;
        full = output.byteLength === engine.stepSize;
      }
    } finally {
      engine.close();
      this._handle = null;
    }
    return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  },

  /**
   * @param {number | (() => void)} [mode]
   * @param {() => void} [callback]
   */
  flush(mode, callback) {
    if (typeof mode === 'function') [mode, callback] = [undefined, mode];
    const { last, full } = this[ENGINE].modes;
    const marker = FLUSHES[Math.trunc(inRange(mode, 'kind', 0, last, full))];
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  /**
   * @param {number} level
   * @param {number} strategy
   * @param {() => void} [callback]
   */
  params(level, strategy, callback = () => {}) {
    const engine = this[ENGINE];
    level = inRange(level, 'level', -1, 9, engine.level);
    strategy = inRange(strategy, 'strategy', 0, Z.Z_FIXED, engine.strategy);
    if (level === engine.level && strategy === engine.strategy) return process.nextTick(callback);
    this.flush(Math.min(Z.Z_SYNC_FLUSH, engine.modes.full), () => {
      if (this.destroyed) return;
      engine.tune(level, strategy);
      callback();
    });
  },

  reset() {
    this[ENGINE].reset();
  },

  /** @param {Done} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  /** Where a caller of `_handle.writeSync` has the output put. */
  get _outBuffer() {
    return (this[SCRATCH] ??= Buffer.alloc(this[ENGINE].stepSize));
  },

  set _outBuffer(buffer) {
    this[SCRATCH] = buffer;
  },

  get _level() {
    return this[ENGINE].level;
  },

  get _strategy() {
    return this[ENGINE].strategy;
  },

  get _closed() {
    return !this._handle;
  },
};
Object.setPrototypeOf(Zlib, Transform);
Object.setPrototypeOf(Zlib.prototype, Transform.prototype);
Object.defineProperties(Zlib.prototype, Object.getOwnPropertyDescriptors(methods));

/** @param {ZlibStream} stream */
const engineOf = (stream) => stream[ENGINE];

module.exports = { Zlib, engineOf };
