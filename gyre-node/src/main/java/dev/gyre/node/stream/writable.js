'use strict';
// Writable: the checks and conversions in front of the writing side.

const { Buffer } = require('../buffer/buffer');
const process = require('../process/process');
const { Inlet, unheard } = require('./inlet');
const { methods: lifeMethods, start } = require('./life');
const side = require('./side');

const { Stream, asBuffer, checkedEncoding, defineAccessors } = side;
const errors = () => require('./errors');

/** @typedef {InstanceType<typeof Inlet>} State */

/**
 * Gives a stream its writing side, and the methods that the options name for it.
 * @type {(stream: AnyStream, options: StreamOptions | undefined, life: State['life'], isDuplex: boolean) => State}
 */
function addInlet(stream, options, life, isDuplex) {
  const inlet = (stream._writableState = isDuplex
    ? new Inlet(options, life, 'writableObjectMode', 'writableHighWaterMark')
    : new Inlet(options, life));
  if (!options) return inlet;
  inlet.decodeStrings = options.decodeStrings !== false;
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
  return inlet;
}

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 * @returns {any}
 */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  const life = side.lifeBeside(this, '_readableState');
  addInlet(this, options, life, false);
  Stream.call(this, options);
  start(this, life, options);
}

/** @type {(stream: AnyStream, chunk: any, encoding: any, callback: any) => boolean | Error} */
function submit(stream, chunk, encoding, callback) {
  /** @type {State} */
  const inlet = stream._writableState;
  if (chunk === null) throw errors().nullValue();
  if (!inlet.objectMode) {
    if (!encoding) encoding = inlet.defaultEncoding;
    else if (encoding !== 'buffer') checkedEncoding(encoding);
    if (typeof chunk !== 'string') {
      const bytes = chunk instanceof Buffer ? chunk : asBuffer(chunk);
      if (bytes === undefined) throw side.wrongChunk(chunk);
      chunk = bytes;
      encoding = 'buffer';
    } else if (inlet.decodeStrings) {
      chunk = Buffer.from(chunk, encoding);
      encoding = 'buffer';
    }
  }
  return inlet.accept(stream, chunk, encoding, typeof callback === 'function' ? callback : unheard);
}

/** @satisfies {ThisType<AnyStream & { _writableState: State }>} */
const methods = {
  /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return submit(this, chunk, null, encoding) === true;
    return submit(this, chunk, encoding, callback) === true;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const inlet = this._writableState;
    if (inlet.corked > 0 && --inlet.corked === 0) inlet.feed(this);
  },

  /** @param {unknown} name */
  setDefaultEncoding(name) {
    const lowered = typeof name === 'string' ? name.toLowerCase() : name;
    this._writableState.defaultEncoding = checkedEncoding(lowered);
    return this;
  },

  /** @type {(chunk: unknown, encoding: string, done: StreamDone) => void} */
  _write(chunk, encoding, done) {
    const { _writev } = /** @type {AnyStream} */ (this);
    if (!_writev) throw errors().missing('_write()');
    _writev.call(this, [{ chunk, encoding }], done);
  },

  _writev: null,

  /** @type {(chunk?: unknown, encoding?: unknown, callback?: any) => AnyStream} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const inlet = this._writableState;
    const { life } = inlet;
    const written = chunk === null || chunk === undefined || submit(this, chunk, encoding, null);
    if (inlet.corked > 0) {
      inlet.corked = 1;
      this.uncork();
    }
    let error = typeof written === 'boolean' ? undefined : written;
    if (!error && !inlet.ending && !life.errored) {
      inlet.ending = true;
      inlet.tryToFinish(this, true);
      inlet.ended = true;
    } else if (!error && typeof callback === 'function') {
      if (inlet.finished) error = errors().endAfterFinish();
      else if (life.destroyed) error = errors().afterDestroy('end');
    }
    if (typeof callback !== 'function') return this;
    error ??= life.errored;
    if (error || inlet.finished) process.nextTick(callback, error);
    else inlet.endCallbacks.push(callback);
    return this;
  },

  /** @type {(error?: unknown, callback?: unknown) => AnyStream} */
  destroy(error, callback) {
    const inlet = this._writableState;
    if (inlet.life?.destroyed === false && inlet.buffered.length + inlet.endCallbacks.length > 0) {
      inlet.later(inlet.abandon, this);
    }
    return lifeMethods.destroy.call(this, error, callback);
  },
};

side.inherit(Writable, Stream, lifeMethods, methods, {
  /** @this {AnyStream} */
  pipe() {
    require('./life').fail(this, errors().cannotPipe());
  },

  /** @this {AnyStream} */
  [Symbol.asyncDispose]() {
    return require('./finished').dispose(this, this.writableFinished);
  },
});

/** @type {ThisType<AnyStream> & object} Those that a duplex has too. */
const accessors = {
  get writable() {
    const inlet = this._writableState;
    if (!inlet || inlet.writable === false) return false;
    return !inlet.ending && !inlet.ended && !inlet.destroyed && !inlet.errored;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableNeedDrain() {
    const inlet = this._writableState;
    return Boolean(inlet?.needDrain) && !inlet.ending && !inlet.destroyed;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableLength() {
    return this._writableState?.length;
  },
};
defineAccessors(Writable, accessors);
defineAccessors(Writable, {
  get writableAborted() {
    const { writable, destroyed, errored, finished } = this._writableState;
    return writable !== false && Boolean(destroyed || errored) && !finished;
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
});

Writable.WritableState = Inlet;
// A duplex inherits from Readable alone, but counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    return this === Writable && value?._writableState instanceof Inlet;
  },
});

module.exports = { Writable: /** @type {any} */ (Writable), accessors, addInlet, methods };
