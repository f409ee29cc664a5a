'use strict';
// The streams that have both sides.

const process = require('../process/process');
const { Life, start } = require('./life');
const { Readable, outletFor } = require('./readable');
const { Stream, defineAccessors, inherit } = require('./side');
const { accessors, addInlet, methods } = require('./writable');

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 * @returns {any}
 */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  const stream = /** @type {AnyStream} */ (this);
  const life = new Life();
  const outlet = (stream._readableState = outletFor(options, life, true));
  const inlet = addInlet(stream, options, life, true);
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(outlet, { readable: false }).rewind();
  if (options?.writable === false) Object.assign(inlet, { writable: false }).rewind();
  if (typeof options?.read === 'function') stream._read = options.read;
  Stream.call(stream, options);
  start(stream, life, options);
}
inherit(Duplex, Readable, methods);
defineAccessors(Duplex, accessors);

/** The callback of a write whose output has not been read yet. */
const HELD = Symbol('held');

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 * @returns {any}
 */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  const stream = /** @type {AnyStream} */ (this);
  if (options && (options.highWaterMark ?? options.readableHighWaterMark) === 0) {
    // A transform that is to hold no output holds no input either, unless told to.
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(stream, options);
  stream._readableState.sync = false;
  stream[HELD] = null;
  if (typeof options?.transform === 'function') stream._transform = options.transform;
  if (typeof options?.flush === 'function') stream._flush = options.flush;
  stream.on('prefinish', flushAfterOwnFinal);
}

/**
 * A subclass that has a _final() of its own is flushed all the same.
 * @this {AnyStream}
 */
function flushAfterOwnFinal() {
  if (this._final !== transforming._final) transforming._final.call(this, undefined);
}

/** @satisfies {ThisType<AnyStream>} */
const transforming = {
  /** @param {StreamDone | undefined} done */
  _final(done) {
    /** @type {StreamDone} */
    const flushed = (error, last) => {
      if (error) return void (done ? done(error) : this.destroy(error));
      if (last !== undefined && last !== null) this.push(last);
      this.push(null);
      done?.();
    };
    if (typeof this._flush === 'function' && !this.destroyed) this._flush(flushed);
    else flushed();
  },

  /** @type {AnyFunction} */
  _transform() {
    throw require('./errors').missing('_transform()');
  },

  /** @type {(chunk: unknown, encoding: string, done: StreamDone) => void} */
  _write(chunk, encoding, done) {
    const outlet = this._readableState;
    const before = outlet.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {any} */ output) => {
      if (error) return done(error);
      if (output !== undefined && output !== null) this.push(output);
      const isFull = outlet.length !== before && outlet.length >= outlet.highWaterMark;
      if (outlet.ended) process.nextTick(done);
      else if (isFull && !this._writableState.ended) this[HELD] = done;
      else done();
    });
  },

  _read() {
    const held = this[HELD];
    this[HELD] = null;
    held?.();
  },
};
inherit(Transform, Duplex, transforming);

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 * @returns {any}
 */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Transform.call(this, options);
}
inherit(PassThrough, Transform, {
  /** @type {(chunk: unknown, encoding: string, done: StreamDone) => void} */
  _transform: (chunk, encoding, done) => done(null, chunk),
});

module.exports = /** @type {Record<'Duplex' | 'PassThrough' | 'Transform', any>} */ ({
  Duplex,
  PassThrough,
  Transform,
});
