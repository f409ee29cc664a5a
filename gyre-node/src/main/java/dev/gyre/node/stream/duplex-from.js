'use strict';
// Duplex.from(): a duplex for whatever can give or take data.

const { invalidArgType } = require('../errors/errors');
const process = require('../process/process');
const { Duplex } = require('./duplex');
const errors = require('./errors');
const { Facade } = require('./facade');
const { finished } = require('./finished');
const { from } = require('./iterate');
const probe = require('./probe');
const { Readable } = require('./readable');

const KINDS = [
  ...['Blob', 'ReadableStream', 'WritableStream', 'Stream', 'Iterable', 'AsyncIterable'],
  ...['Function', '{ readable, writable } pair', 'Promise'],
];

/** @type {(source: any, sink: any) => AnyStream} */
function joined(source, sink) {
  if (source && typeof source.read !== 'function') source = Readable.wrap(source);
  const [readable, writable] = [probe.isReadable(source) === true, probe.isWritable(sink) === true];
  const facade = new Facade(sink, source, { readable, writable }, (error, isOver) => {
    if (isOver) return;
    probe.discard(sink, error);
    probe.discard(source, error);
  });
  /** @type {(stream: AnyStream, other: AnyStream) => void} */
  const follow = (stream, other) =>
    void finished(stream, (/** @type {unknown} */ error) => {
      if (error) probe.discard(other, error);
      facade.over(error);
    });
  if (writable) {
    follow(sink, source);
    facade.writeTo(sink);
    sink.on('finish', () => void facade.wake('finish'));
  }
  if (readable) {
    follow(source, sink);
    facade.readFrom(source);
  }
  return facade.duplex;
}

/**
 * Calls a function with an async iterable of what is written, and reads from what it returns.
 * @type {(body: AnyFunction, name: string) => AnyStream}
 */
function throughFunction(body, name) {
  /** @type {PromiseWithResolvers<{ chunk?: unknown, isEnd?: boolean, done: StreamDone }>} */
  let next = Promise.withResolvers();
  const controller = new AbortController();
  const { signal } = controller;
  async function* writes() {
    for (;;) {
      const { chunk, isEnd, done } = await next.promise;
      process.nextTick(done);
      if (isEnd) return;
      if (signal.aborted) throw errors.aborted(signal);
      next = Promise.withResolvers();
      yield chunk;
    }
  }
  /** @satisfies {Record<string, AnyFunction | boolean>} */
  const options = {
    objectMode: true,
    write: (chunk, encoding, done) => next.resolve({ chunk, done }),
    final: (done) => next.resolve({ isEnd: true, done }),
    destroy(error, done) {
      controller.abort(error);
      next.resolve({ isEnd: true, done() {} });
      done(error);
    },
  };

  const result = body(writes(), { signal });
  if (probe.isDuplex(result)) return result;
  if (probe.isIterable(result)) {
    const duplex = from(Duplex, result, options);
    const { _destroy: closeOutput } = duplex;
    /** @type {(error: Error | null, done: StreamDone) => void} */
    duplex._destroy = (error, done) => options.destroy(error, () => closeOutput(error, done));
    return duplex;
  }
  if (typeof result?.then !== 'function') {
    throw errors.wrongResult('Iterable, AsyncIterable or AsyncFunction', name, result);
  }
  const outcome = result.then(
    (/** @type {unknown} */ value) => {
      if (value !== undefined && value !== null) throw errors.wrongResult('nully', 'body', value);
    },
    (/** @type {unknown} */ error) => probe.discard(duplex, error),
  );
  /** @param {StreamDone} done */
  const final = (done) =>
    options.final(() =>
      outcome.then(
        () => process.nextTick(done, null),
        (/** @type {unknown} */ error) => process.nextTick(done, error),
      ),
    );
  const duplex = new Duplex({ ...options, readable: false, final });
  return duplex;
}

/** @param {PromiseLike<unknown>} promise */
function ofPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value !== undefined && value !== null) duplex.push(value);
      duplex.push(null);
    },
    (error) => probe.discard(duplex, error),
  );
  return duplex;
}

/** @type {(body: any, name?: string) => AnyStream} */
function duplexFrom(body, name = 'body') {
  if (probe.isDuplex(body)) return body;
  if (probe.hasOutlet(body)) return joined(body, undefined);
  if (probe.isNodeStream(body)) return joined(undefined, probe.hasInlet(body) ? body : undefined);
  if (probe.isWebReadable(body)) return joined(require('./from-web').readable(body), undefined);
  if (probe.isWebWritable(body)) return joined(undefined, require('./from-web').writable(body));
  if (typeof body === 'function') return throughFunction(body, name);
  if (body instanceof require('../buffer/blob').Blob) return ofPromise(body.arrayBuffer());
  if (probe.isIterable(body)) return from(Duplex, body, { objectMode: true, writable: false });
  const { readable, writable } = body ?? {};
  if (probe.isWebReadable(readable) && probe.isWebWritable(writable)) {
    return require('./from-web').duplex(body);
  }
  if (typeof readable === 'object' || typeof writable === 'object') {
    const source = readable && (probe.hasOutlet(readable) ? readable : duplexFrom(readable));
    return joined(source, writable && (probe.hasInlet(writable) ? writable : duplexFrom(writable)));
  }
  if (typeof body?.then === 'function') return ofPromise(body);
  throw invalidArgType(name, KINDS, body);
}

module.exports = { duplexFrom };
