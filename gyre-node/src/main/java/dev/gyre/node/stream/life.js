'use strict';
// How a stream is constructed, fails and closes. A duplex has two sides, but one life.

const process = require('../process/process');

const errors = () => require('./errors');

class Life {
  /** False while _construct() is at work. */
  constructed = true;
  destroyed = false;
  closed = false;
  closeEmitted = false;
  /** @type {any} The first error, if any. */
  errored = null;
  errorEmitted = false;
  /** @type {StreamDone | undefined} A destruction that waits for _construct(). */
  postponed = undefined;
}

/** @type {(life: Life, error: any) => void} */
function note(life, error) {
  if (!error) return;
  // Formatting the stack lets go of its frames.
  void error.stack;
  life.errored ||= error;
}

/**
 * A package may put a state of its own on a stream, with the same fields.
 * @type {(stream: AnyStream) => Life}
 */
function lifeOf(stream) {
  const side = stream._writableState ?? stream._readableState;
  return side?.life ?? side ?? new Life();
}

/** @type {(stream: AnyStream, setting: 'autoDestroy' | 'emitClose') => boolean} */
const eitherSide = (stream, setting) =>
  stream._writableState?.[setting] || stream._readableState?.[setting];

/** @type {(stream: AnyStream, error: unknown) => void} */
function emitError(stream, error) {
  const life = lifeOf(stream);
  if (life.errorEmitted) return;
  life.errorEmitted = true;
  stream.emit('error', error);
}

/** @type {(stream: AnyStream, error: unknown) => void} */
function emitLast(stream, error) {
  if (error) emitError(stream, error);
  lifeOf(stream).closeEmitted = true;
  if (eitherSide(stream, 'emitClose')) stream.emit('close');
}

/** @type {(stream: AnyStream, life: Life, cause: unknown, callback: unknown) => void} */
function release(stream, life, cause, callback) {
  let calls = 0;
  /** @type {StreamDone} */
  const released = (error) => {
    if (calls++ > 0) return;
    note(life, error);
    life.closed = true;
    if (typeof callback === 'function') callback(error);
    process.nextTick(emitLast, stream, error);
  };
  try {
    stream._destroy(cause || null, released);
  } catch (error) {
    released(error);
  }
}

/**
 * Destroys a stream, or only reports the error if it is not to destroy itself.
 * @param {AnyStream} stream
 * @param {unknown} error
 * @param {boolean} [later] whether the caller may not be ready for the event yet
 */
function fail(stream, error, later) {
  const life = lifeOf(stream);
  if (life.destroyed) return;
  if (eitherSide(stream, 'autoDestroy')) return void stream.destroy(error);
  if (!error) return;
  note(life, error);
  if (later) process.nextTick(emitError, stream, error);
  else emitError(stream, error);
}

/**
 * Holds reads, writes and destruction back until _construct() has called back.
 * @type {(stream: AnyStream, life: Life) => void}
 */
function construct(stream, life) {
  let calls = 0;
  /** @type {StreamDone} */
  const settle = (error) => {
    if (calls++ > 0) return fail(stream, error ?? errors().calledTwice());
    life.constructed = true;
    if (life.destroyed) return life.postponed?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.begin?.(stream);
    stream._writableState?.begin?.(stream);
  };
  life.constructed = false;
  process.nextTick(() => {
    try {
      stream._construct((/** @type {unknown} */ error) => process.nextTick(settle, error));
    } catch (error) {
      process.nextTick(settle, error);
    }
  });
}

/**
 * The last step of every constructor.
 * @type {(stream: AnyStream, life: Life, options: StreamOptions | undefined) => void}
 */
function start(stream, life, options) {
  if (typeof options?.destroy === 'function') stream._destroy = options.destroy;
  if (typeof options?.construct === 'function') stream._construct = options.construct;
  if (options?.signal) require('./abort').addAbortSignal(options.signal, stream);
  if (typeof stream._construct === 'function') construct(stream, life);
}

/** @satisfies {ThisType<AnyStream>} */
const methods = {
  /** @type {(error?: unknown, callback?: unknown) => AnyStream} */
  destroy(error, callback) {
    const life = lifeOf(this);
    if (life.destroyed) {
      if (typeof callback === 'function') callback();
      return this;
    }
    note(life, error);
    life.destroyed = true;
    if (life.constructed !== false) release(this, life, error, callback);
    else life.postponed = (late) => release(this, life, errors().both(late, error), callback);
    return this;
  },

  /** @type {(error: unknown, done: StreamDone) => void} */
  _destroy(error, done) {
    done(error);
  },

  /** Lets a socket connect again. */
  _undestroy() {
    Object.assign(lifeOf(this), new Life());
    this._readableState?.rewind?.();
    this._writableState?.rewind?.();
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
};

module.exports = { Life, fail, methods, note, start };
