'use strict';
// Tells when a stream of any kind is done with, and whether it ended well.

const { validateAbortSignal, validateFunction, validateObject } = require('../errors/validate');
const { isLoaded } = require('../kernel/builtins');
const process = require('../process/process');
const probe = require('./probe');

const errors = () => require('./errors');

/** @param {unknown} stream */
const notAStream = (stream) =>
  require('../errors/errors').invalidArgType(
    'stream',
    ['ReadableStream', 'WritableStream', 'Stream'],
    stream,
  );

/** @param {AnyStream} stream */
function errorOf(stream) {
  const error = stream._writableState?.errored || stream._readableState?.errored;
  return typeof error === 'boolean' ? undefined : error;
}

/** Waits for the sides of one of Node's streams that the caller cares about. */
class Watch {
  /** @type {[AnyStream, string, AnyFunction][]} */
  listeners = [];

  /**
   * @param {AnyStream} stream
   * @param {StreamOptions} options
   * @param {StreamDone} report heeds only its first call
   */
  constructor(stream, options, report) {
    const [hasOutlet, hasInlet] = [probe.hasOutlet(stream), probe.hasInlet(stream)];
    const side = stream._writableState || stream._readableState;
    this.stream = stream;
    this.report = report;
    this.reads = options.readable ?? hasOutlet;
    this.writes = options.writable ?? hasInlet;
    this.hasEnded = probe.hasEnded(stream, true);
    this.hasFinished = probe.hasFinished(stream, true);
    const closesItself = side
      ? side.autoDestroy && side.emitClose && side.closed === false
      : probe.isOutgoing(stream);
    /** Whether 'close' is sure to follow, and so is the moment to report. */
    this.awaitsClose = closesItself && this.reads === hasOutlet && this.writes === hasInlet;
    this.listen(options.error !== false);
    this.catchUp();
  }

  /** @type {(emitter: AnyStream, name: string, listener: AnyFunction) => void} */
  on(emitter, name, listener) {
    this.listeners.push([emitter, name, listener]);
    emitter.on(name, listener);
  }

  stop() {
    for (const [emitter, name, listener] of this.listeners) emitter.removeListener(name, listener);
  }

  /** @param {boolean} heedsErrors */
  listen(heedsErrors) {
    const { stream } = this;
    const finish = () => {
      this.hasFinished = true;
      this.sideDone(stream.readable, this.reads, this.hasEnded);
    };
    const close = () => this.closed();
    if (probe.isClientRequest(stream)) {
      this.on(stream, 'complete', finish);
      if (!this.awaitsClose) this.on(stream, 'abort', close);
      const follow = () => this.on(stream.req, 'finish', finish);
      if (stream.req) follow();
      else this.on(stream, 'request', follow);
    } else if (this.writes && !stream._writableState) {
      for (const name of ['end', 'close']) this.on(stream, name, () => stream.writable || finish());
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') this.on(stream, 'aborted', close);
    this.on(stream, 'end', () => {
      this.hasEnded = true;
      this.sideDone(stream.writable, this.writes, this.hasFinished);
    });
    this.on(stream, 'finish', finish);
    if (heedsErrors) this.on(stream, 'error', this.report);
    this.on(stream, 'close', close);
  }

  /** One side is done. The arguments are about the other. @type {(isOpen: unknown, matters: unknown, isDone: unknown) => void} */
  sideDone(isOpen, matters, isDone) {
    // A package's stream that is destroyed already may never emit 'close'.
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (!isOpen || matters)) return;
    if (!matters || isDone) this.report();
  }

  closed() {
    const { stream } = this;
    const canPause = typeof stream.pause === 'function' && typeof stream.resume === 'function';
    const isUnread =
      this.reads &&
      !this.hasEnded &&
      canPause &&
      probe.hasOutlet(stream) &&
      !probe.hasEnded(stream, true);
    const isUnwritten = this.writes && !this.hasFinished && !probe.hasFinished(stream, true);
    const error = errorOf(stream);
    if (error || isUnread || isUnwritten) this.report(error || errors().prematureClose());
    else this.report();
  }

  /** Reports in a tick on a stream whose last event may be past. */
  catchUp() {
    const { stream, awaitsClose } = this;
    const { _readableState: outlet, _writableState: inlet } = stream;
    const isClosed =
      inlet?.closed || outlet?.closed || (probe.isOutgoing(stream) && stream._closed);
    if (isClosed) return process.nextTick(() => this.closed());
    const isOver =
      inlet?.errorEmitted || outlet?.errorEmitted
        ? !awaitsClose
        : (!this.reads &&
            (!awaitsClose || probe.isReadable(stream)) &&
            (this.hasFinished || probe.isWritable(stream) === false) &&
            !inlet?.pendingcb) ||
          (!this.writes &&
            (!awaitsClose || probe.isWritable(stream)) &&
            (this.hasEnded || probe.isReadable(stream) === false)) ||
          (outlet && stream.req && stream.aborted);
    if (!isOver) return;
    process.nextTick(() => (errorOf(stream) ? this.report(errorOf(stream)) : this.report()));
  }
}

/**
 * Returns a function that removes the listeners, after which the callback is not called.
 * @type {(stream: any, options: any, callback?: any) => () => void}
 */
function finished(stream, options, callback) {
  if (arguments.length === 2) [options, callback] = [{}, options];
  validateObject((options ??= {}), 'options');
  validateFunction(callback, 'callback');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  // No async context can exist before async_hooks is loaded.
  if (isLoaded('hooks/async_hooks'))
    callback = require('../hooks/async_hooks').AsyncResource.bind(callback);

  let isOver = false;
  /** @type {Watch | undefined} */
  let watch;
  /** @type {Disposable | undefined} */
  let aborting;
  /** @param {unknown[]} outcome */
  const report = (...outcome) => {
    if (isOver) return;
    isOver = true;
    aborting?.[Symbol.dispose]();
    callback.apply(stream, outcome);
  };
  const stop = () => {
    isOver = true;
    aborting?.[Symbol.dispose]();
    watch?.stop();
  };

  if (probe.isNodeStream(stream)) watch = new Watch(stream, options, report);
  else if (probe.isWebReadable(stream) || probe.isWebWritable(stream)) {
    /** @param {unknown[]} outcome */
    const settled = (...outcome) => process.nextTick(report, ...outcome);
    stream[Symbol.for('nodejs.webstream.isClosedPromise')].promise.then(settled, settled);
  } else throw notAStream(stream);

  const abort = () => (watch?.stop(), report(errors().aborted(signal)));
  if (signal?.aborted) process.nextTick(abort);
  else if (signal) aborting = require('../events/helpers').addAbortListener(signal, abort);
  return stop;
}

/**
 * Serves `await using`.
 * @type {(stream: AnyStream, isComplete: boolean) => Promise<void>}
 */
async function dispose(stream, isComplete) {
  if (!stream.destroyed) stream.destroy(isComplete ? null : errors().aborted());
  await new Promise((resolve, reject) => {
    finished(stream, (/** @type {Error} */ error) =>
      error && error.name !== 'AbortError' ? reject(error) : resolve(null),
    );
  });
}

Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  value: whenFinished,
});

/** @type {(stream: unknown, options?: StreamOptions) => Promise<void>} */
function whenFinished(stream, options) {
  if (options?.cleanup) require('../errors/validate').validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

Object.defineProperty(whenFinished, 'name', { value: 'finished' });

module.exports = { dispose, finished, notAStream, whenFinished };
