'use strict';
// Puts readable-stream's classes together. Pipelines and operators load on first use.

const { viewOf } = require('../buffer/bytes');
const { AbortError, illegalConstructor } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');
const core = require('./core');

const { readable: Readable, writable: Writable, 'end-of-stream': finished, utils } = core;
const { Stream } = core.legacy;
const promises = () => require('./promised');
const operators = () => require('readable-stream-operators').operators;

/**
 * @param {string} name
 * @param {number} length
 * @param {(stream: unknown, args: unknown[]) => unknown} run
 */
function defineOperator(name, length, run) {
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function operator(...args) {
    if (new.target) throw illegalConstructor();
    return run(this, args);
  }
  Object.defineProperties(operator, { name: { value: name }, length: { value: length } });
  const descriptor = { value: operator, writable: true, configurable: true };
  Object.defineProperty(Readable.prototype, name, descriptor);
}

// Each with the number of parameters that it declares.
const TO_STREAMS = { drop: 1, filter: 2, flatMap: 2, map: 2, take: 1, compose: 2 };
const TO_PROMISES = { every: 1, forEach: 2, reduce: 3, toArray: 1, some: 1, find: 2 };

for (const [name, length] of Object.entries(TO_STREAMS)) {
  defineOperator(name, length, (stream, args) => {
    const result = operators().streamReturningOperators[name].apply(stream, args);
    return name === 'compose' ? result : Readable.from(result);
  });
}
for (const [name, length] of Object.entries(TO_PROMISES)) {
  defineOperator(name, length, (stream, args) =>
    operators().promiseReturningOperators[name].apply(stream, args),
  );
}

Writable.prototype[Symbol.asyncDispose] = async function () {
  if (!this.destroyed) this.destroy(this.writableFinished ? undefined : new AbortError());
  await new Promise((resolve, reject) => {
    finished(this, (error) =>
      error && error.name !== 'AbortError' ? reject(error) : resolve(null),
    );
  });
};

// The library keeps a linked list, and Node an array.
Object.defineProperty(Readable.prototype, 'readableBuffer', {
  get() {
    return this._readableState && [...this._readableState.buffer];
  },
});

/** Node lists these before a stream's other events, whichever had a listener first. */
const OWN_EVENTS = ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'];

/** @this {import('node:stream').Stream} */
function eventNames() {
  const names = Stream.prototype.eventNames.call(this);
  return [...new Set([...OWN_EVENTS.filter((name) => names.includes(name)), ...names])];
}
Readable.prototype.eventNames = Writable.prototype.eventNames = eventNames;

for (const kind of /** @type {const} */ (['readable', 'writable', 'duplex'])) {
  /** @type {Record<string, AnyFunction>} */
  const adapters = {
    toWeb: (stream, options) => require('./to-web')[kind](stream, options),
    fromWeb: (stream, options) => require('./from-web')[kind](stream, options),
  };
  Object.assign(core[kind], adapters);
}

/** @param {unknown[]} streams */
const pipeline = (...streams) => require('readable-stream-pipeline').pipeline.pipeline(...streams);

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(pipeline, PROMISIFIED, { enumerable: true, get: () => promises().pipeline });
Object.defineProperty(finished, PROMISIFIED, { enumerable: true, get: () => promises().finished });

Object.assign(Stream, {
  isDestroyed: utils.isDestroyed,
  isDisturbed: utils.isDisturbed,
  isErrored: utils.isErrored,
  isReadable: utils.isReadable,
  isWritable: utils.isWritable,
  Readable,
  Writable,
  Duplex: core.duplex,
  Transform: core.transform,
  PassThrough: core.passthrough,
  pipeline,
  addAbortSignal: core['add-abort-signal'].addAbortSignal,
  finished,
  destroy: core.destroy.destroyer,
  setDefaultHighWaterMark: core.state.setDefaultHighWaterMark,
  getDefaultHighWaterMark: core.state.getDefaultHighWaterMark,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: viewOf,
});
defineLazy(Stream, {
  compose: () => require('readable-stream-operators').compose,
  duplexPair: () => require('./pair').duplexPair,
  promises,
});

module.exports = Stream;
