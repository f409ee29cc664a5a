'use strict';
// Readable: the ways in which a program chooses how to read.

const process = require('../process/process');
const { methods: lifeMethods, start } = require('./life');
const { Outlet } = require('./outlet');
const { Stream, defineAccessors, inherit, lifeBeside } = require('./side');

/** @typedef {InstanceType<typeof Outlet>} State */

/**
 * @param {StreamOptions | undefined} options
 * @param {State['life']} life
 * @param {boolean} isDuplex
 */
function outletFor(options, life, isDuplex) {
  const outlet = isDuplex
    ? new Outlet(options, life, 'readableObjectMode', 'readableHighWaterMark')
    : new Outlet(options, life);
  if (options?.encoding) outlet.decodeAs(options.encoding);
  return outlet;
}

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 * @returns {any}
 */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  const stream = /** @type {AnyStream} */ (this);
  const life = lifeBeside(stream, '_writableState');
  stream._readableState = outletFor(options, life, false);
  if (typeof options?.read === 'function') stream._read = options.read;
  Stream.call(stream, options);
  start(stream, life, options);
}

/** @param {AnyStream} stream */
function startFlow(stream) {
  const outlet = stream._readableState;
  if (!outlet.reading) stream.read(0);
  outlet.resumeScheduled = false;
  stream.emit('resume');
  outlet.pour(stream);
  if (outlet.flowing && !outlet.reading) stream.read(0);
}

/**
 * After a 'readable' listener has gone, the others decide whether data flows.
 * @param {AnyStream} stream
 */
function reconsider(stream) {
  const outlet = stream._readableState;
  outlet.readableListening = stream.listenerCount('readable') > 0;
  if (outlet.resumeScheduled && outlet.paused === false) outlet.flowing = true;
  else if (outlet.dataListening) stream.resume();
  else if (!outlet.readableListening) outlet.flowing = null;
}

/** @param {AnyStream} stream */
const prime = (stream) => void stream.read(0);

/** @satisfies {ThisType<AnyStream & { _readableState: State }>} */
const methods = {
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  push(chunk, encoding) {
    return this._readableState.accept(this, chunk, encoding, false);
  },

  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    return this._readableState.accept(this, chunk, encoding, true);
  },

  /** @param {any} [size] */
  read(size) {
    if (size === undefined) size = NaN;
    else if (!Number.isInteger(size)) size = Number.parseInt(size, 10);
    return this._readableState.read(this, size);
  },

  _read() {
    throw require('./errors').missing('_read()');
  },

  /** @param {BufferEncoding} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  pause() {
    const outlet = this._readableState;
    if (outlet.life.destroyed) return this;
    if (outlet.flowing !== false) {
      outlet.flowing = false;
      this.emit('pause');
    }
    outlet.paused = true;
    return this;
  },

  resume() {
    const outlet = this._readableState;
    if (outlet.life.destroyed) return this;
    if (!outlet.flowing) {
      // A 'readable' listener keeps the say over when to read.
      outlet.flowing = !outlet.readableListening;
      if (!outlet.resumeScheduled) process.nextTick(startFlow, this);
      outlet.resumeScheduled = true;
    }
    outlet.paused = false;
    return this;
  },

  /** @type {(name: string | symbol, listener: AnyFunction) => AnyStream} */
  on(name, listener) {
    const result = Stream.prototype.on.call(this, name, listener);
    if (name !== 'data' && name !== 'readable') return result;
    const outlet = this._readableState;
    if (name === 'data') {
      outlet.dataListening = true;
      outlet.readableListening ||= this.listenerCount('readable') > 0;
      if (outlet.flowing !== false) this.resume();
    } else if (!outlet.endEmitted && !outlet.readableListening) {
      outlet.readableListening = outlet.needReadable = true;
      outlet.flowing = outlet.emittedReadable = false;
      if (outlet.length > 0) outlet.planNotice(this);
      else if (!outlet.reading) process.nextTick(prime, this);
    }
    return result;
  },

  /** @type {(name: string | symbol, listener: AnyFunction) => AnyStream} */
  removeListener(name, listener) {
    const result = Stream.prototype.removeListener.call(this, name, listener);
    if (name === 'readable') process.nextTick(reconsider, this);
    if (name === 'data' && !this.listenerCount(name)) this._readableState.dataListening = false;
    return result;
  },

  /** @param {string | symbol} [name] */
  removeAllListeners(name) {
    const result = Reflect.apply(Stream.prototype.removeAllListeners, this, arguments);
    if (name === 'readable' || name === undefined) process.nextTick(reconsider, this);
    return result;
  },

  /** @type {(target: AnyStream, options?: StreamOptions) => AnyStream} */
  pipe(target, options) {
    require('./pipe').pipe(this, target, options);
    return target;
  },

  /** @param {AnyStream} [target] */
  unpipe(target) {
    if (this._readableState.pipes.length > 0) require('./pipe').unpipe(this, target);
    return this;
  },

  /** @param {AnyStream} source */
  wrap(source) {
    return require('./old-style').wrap(this, source);
  },

  /** @param {StreamOptions} [options] */
  iterator(options) {
    if (options !== undefined) require('../errors/validate').validateObject(options, 'options');
    return require('./iterate').iterate(this, options?.destroyOnReturn !== false);
  },

  [Symbol.asyncIterator]() {
    const source = typeof this.read === 'function' ? this : wrapped(this, { objectMode: true });
    return require('./iterate').iterate(source, true);
  },

  [Symbol.asyncDispose]() {
    return require('./finished').dispose(this, this.readableEnded);
  },
};

inherit(Readable, Stream, lifeMethods, methods, {
  addListener: methods.on,
  off: methods.removeListener,
});

defineAccessors(Readable, {
  get readable() {
    const outlet = this._readableState;
    if (!outlet || outlet.readable === false) return false;
    return !outlet.destroyed && !outlet.errorEmitted && !outlet.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const { readable, destroyed, errored, endEmitted } = this._readableState;
    return readable !== false && Boolean(destroyed || errored) && !endEmitted;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
});

/** @type {(source: AnyStream, options?: StreamOptions) => AnyStream} */
function wrapped(source, options) {
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  /** @type {(error: unknown, done: StreamDone) => void} */
  const destroy = (error, done) => (require('./probe').discard(source, error), done(error));
  return Reflect.construct(Readable, [{ objectMode, ...options, destroy }]).wrap(source);
}

Object.assign(Readable, { ReadableState: Outlet, wrap: wrapped });

module.exports = { Readable: /** @type {any} */ (Readable), outletFor };
