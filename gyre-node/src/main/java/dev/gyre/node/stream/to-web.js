'use strict';
// Web streams over Node's.

const { isArrayBuffer } = require('../buffer/bytes');
const { AbortError, invalidArgType } = require('../errors/errors');
const { validateObject, validateOneOf } = require('../errors/validate');
const { finished } = require('./finished');
const { discard, isDestroyed, isDuplex, isWritable } = require('./probe');
const web = require('./web-classes');

const ignore = () => {};

/** @param {Error & { code?: string }} error */
const asReason = (error) =>
  error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

/**
 * @param {boolean} objectMode
 * @param {number} highWaterMark
 */
const strategyFor = (objectMode, highWaterMark) =>
  objectMode
    ? { highWaterMark }
    : {
        highWaterMark,
        size: (/** @type {Uint8Array} */ chunk) => chunk?.byteLength ?? chunk?.length ?? 1,
      };

/**
 * @param {import('node:stream').Readable} source
 * @param {{ strategy?: import('node:stream/web').QueuingStrategy, type?: 'bytes' }} [options]
 */
function readableToWeb(source, options = {}) {
  if (typeof Reflect.get(Object(source), '_readableState') !== 'object') {
    throw invalidArgType('streamReadable', 'stream.Readable', source);
  }
  validateObject(options, 'options');
  const { type, strategy } = options;
  if (type !== undefined) validateOneOf(type, 'options.type', ['bytes', undefined]);
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = source;
  let cancelled = false;

  /** @param {ReadableStreamDefaultController & { byobRequest?: ReadableStreamBYOBRequest }} controller */
  function start(controller) {
    if (source.destroyed && !source.errored && source.readableEnded) return controller.close();
    finished(source, { writable: false }, (/** @type {Error} */ error) => {
      if (cancelled) return;
      if (error) return controller.error(asReason(error));
      controller.close();
      controller.byobRequest?.respond(0);
    });
    source.pause().on('data', (chunk) => {
      if (cancelled) return;
      // A copy, because the reader may take over the memory.
      controller.enqueue(
        !objectMode && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk,
      );
      if (Number(controller.desiredSize) <= 0) source.pause();
    });
  }

  /** @param {unknown} reason */
  function cancel(reason) {
    cancelled = true;
    discard(source, reason);
  }

  const underlying = { type, start, cancel, pull: () => void source.resume() };
  const queuing = type ? { highWaterMark } : (strategy ?? strategyFor(objectMode, highWaterMark));
  return new web.ReadableStream(/** @type {never} */ (underlying), queuing);
}

/** @param {import('node:stream').Writable} sink */
function writableToWeb(sink) {
  if (typeof sink?.write !== 'function' || typeof sink.on !== 'function') {
    throw invalidArgType('streamWritable', 'stream.Writable', sink);
  }
  if (isDestroyed(sink) || !isWritable(sink)) {
    const closed = new web.WritableStream();
    closed.close().catch(ignore);
    return closed;
  }
  /**
   * The write or close that is under way.
   * @type {PromiseWithResolvers<void> | undefined}
   */
  let waiting;
  let closing = false;
  const wait = () => (waiting = Promise.withResolvers()).promise;
  sink.on('drain', () => waiting?.resolve());

  /** @type {import('node:stream/web').UnderlyingSink} */
  const underlying = {
    start(controller) {
      finished(sink, { readable: false }, (/** @type {Error} */ error) => {
        if (!error && closing) return waiting?.resolve();
        const reason = error ? asReason(error) : new AbortError();
        waiting?.reject(reason);
        controller.error(reason);
      });
    },
    write(chunk) {
      const data = !sink.writableObjectMode && isArrayBuffer(chunk) ? new Uint8Array(chunk) : chunk;
      return !sink.write(data) && sink.writableNeedDrain !== false ? wait() : undefined;
    },
    close() {
      if (sink.writableEnded) return undefined;
      closing = true;
      sink.end();
      return wait();
    },
    abort: (reason) => discard(sink, reason),
  };
  const strategy = strategyFor(sink.writableObjectMode, sink.writableHighWaterMark);
  return new web.WritableStream(underlying, strategy);
}

/**
 * @param {import('node:stream').Duplex} duplex
 * @param {{ readableType?: 'bytes', type?: 'bytes' }} [options]
 */
function duplexToWeb(duplex, options = {}) {
  if (!isDuplex(duplex)) throw invalidArgType('duplex', 'stream.Duplex', duplex);
  const type = options.readableType ?? options.type;
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex, { type }) };
}

module.exports = { duplex: duplexToWeb, readable: readableToWeb, writable: writableToWeb };
