'use strict';
// Node's streams over web streams. Callbacks run in ticks, so that a throw in one is not a rejection.

const { Buffer } = require('../buffer/buffer');
const process = require('../process/process');
const { invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateBoolean, validateObject } = require('../errors/validate');
const { Duplex } = require('./duplex');
const { prematureClose } = require('./errors');
const { discard } = require('./probe');
const { Readable } = require('./readable');
const web = require('./web-classes');
const { Writable } = require('./writable');

/**
 * @typedef {import('node:stream').DuplexOptions} Options
 * @typedef {import('node:stream').Duplex} Stream
 * @typedef {(error?: Error | null) => void} Done
 * @typedef {object} Side
 * @property {Options} methods what the Node stream does, by way of the web stream
 * @property {(stream: Stream) => void} watch
 * @property {(error: Error | null) => Promise<unknown>} release
 */

/**
 * @param {Promise<unknown>} promise
 * @param {Done} done
 */
function report(promise, done) {
  promise.then(
    () => process.nextTick(done),
    (error) => process.nextTick(done, error),
  );
}

/**
 * @param {unknown} source
 * @param {string} name
 * @returns {() => Side}
 */
function readingSide(source, name) {
  if (!(source instanceof web.ReadableStream)) throw invalidArgType(name, 'ReadableStream', source);
  return () => {
    const reader = source.getReader();
    return {
      methods: {
        read() {
          reader.read().then(
            ({ done, value }) => this.push(done ? null : value),
            (error) => discard(this, error),
          );
        },
      },
      watch: (stream) => void reader.closed.catch((error) => discard(stream, error)),
      release: (error) => reader.cancel(error),
    };
  };
}

/**
 * @param {unknown} sink
 * @param {string} name
 * @returns {() => Side}
 */
function writingSide(sink, name) {
  if (!(sink instanceof web.WritableStream)) throw invalidArgType(name, 'WritableStream', sink);
  return () => {
    const writer = sink.getWriter();
    let closing = false;
    /** @param {{ chunk: unknown }[]} writes */
    const send = (writes) =>
      writer.ready.then(() => Promise.all(writes.map(({ chunk }) => writer.write(chunk))));
    const close = () => ((closing = true), writer.close());
    return {
      methods: {
        write: (chunk, encoding, done) => report(send([{ chunk }]), done),
        writev: (writes, done) => report(send(writes), done),
        final: (done) => report(close(), done),
      },
      watch(stream) {
        writer.closed.then(
          () => closing || stream.destroy(prematureClose()),
          (error) => discard(stream, error),
        );
      },
      release: async (error) => (error ? writer.abort(error) : closing || close()),
    };
  };
}

/**
 * @param {Function} Class
 * @param {(() => Side)[]} openers called once the options are known to be good, as they lock a stream
 * @param {Options} options
 */
function build(Class, openers, options) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, signal } = options;
  const { objectMode = false, decodeStrings = true, allowHalfOpen = false } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) {
    throw invalidArgValue('options.encoding', encoding);
  }
  const sides = openers.map((open) => open());
  /** @type {Options['destroy']} */
  const destroy = (error, done) =>
    report(Promise.allSettled(sides.map((side) => side.release(error))), () => done(error));
  const settings = { highWaterMark, encoding, signal, objectMode, decodeStrings, allowHalfOpen };
  const methods = sides.map((side) => side.methods);
  /** @type {Stream} */
  const stream = Reflect.construct(Class, [Object.assign(settings, { destroy }, ...methods)]);
  for (const side of sides) side.watch(stream);
  return stream;
}

/** @type {(source: unknown, options?: Options) => Stream} */
const readableFromWeb = (source, options = {}) =>
  build(Readable, [readingSide(source, 'readableStream')], options);

/** @type {(sink: unknown, options?: Options) => Stream} */
const writableFromWeb = (sink, options = {}) =>
  build(Writable, [writingSide(sink, 'writableStream')], options);

/** @type {(pair?: { readable?: unknown, writable?: unknown }, options?: Options) => Stream} */
const duplexFromWeb = (pair = {}, options = {}) => {
  validateObject(pair, 'pair');
  const reading = readingSide(pair.readable, 'pair.readable');
  return build(Duplex, [reading, writingSide(pair.writable, 'pair.writable')], options);
};

module.exports = { duplex: duplexFromWeb, readable: readableFromWeb, writable: writableFromWeb };
