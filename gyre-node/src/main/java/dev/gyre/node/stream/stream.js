'use strict';
// The public module. Only the classes load with it; all else loads on first use.

const { viewOf } = require('../buffer/bytes');
const { defineLazy } = require('../lazy/lazy');
const { Duplex, PassThrough, Transform } = require('./duplex');
const { Readable } = require('./readable');
const { Stream, getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./side');
const { Writable } = require('./writable');

const probe = () => require('./probe');

/** @type {(iterable: unknown, options?: StreamOptions) => AnyStream} */
Readable.from = (iterable, options) => require('./iterate').from(Readable, iterable, options);
/** @param {unknown} body */
Duplex.from = (body) => require('./duplex-from').duplexFrom(body);

/** @param {'readable' | 'writable' | 'duplex'} kind */
const adapters = (kind) =>
  /** @satisfies {Record<string, AnyFunction>} */ ({
    fromWeb: (stream, options) => require('./from-web')[kind](stream, options),
    toWeb: (stream, options) => require('./to-web')[kind](stream, options),
  });
Object.assign(Readable, adapters('readable'));
Object.assign(Writable, adapters('writable'));
Object.assign(Duplex, adapters('duplex'));

// Each with the number of parameters that it declares.
const TO_STREAMS = { drop: 1, filter: 2, flatMap: 2, map: 2, take: 1 };
const OTHERS = { compose: 2, every: 1, forEach: 2, reduce: 3, toArray: 1, some: 1, find: 2 };

for (const [name, length] of Object.entries({ ...TO_STREAMS, ...OTHERS })) {
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  const operator = function (...args) {
    if (new.target) throw require('../errors/errors').illegalConstructor();
    const result = Reflect.get(require('./operators'), name)(this, ...args);
    return name in TO_STREAMS ? Readable.from(result) : result;
  };
  Object.defineProperties(operator, { name: { value: name }, length: { value: length } });
  const descriptor = { value: operator, writable: true, configurable: true };
  Object.defineProperty(Readable.prototype, name, descriptor);
}

Object.assign(Stream, {
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => require('../util/types').isUint8Array(value),
  _uint8ArrayToBuffer: viewOf,
});
defineLazy(Stream, {
  isDestroyed: () => probe().isDestroyed,
  isDisturbed: () => probe().isDisturbed,
  isErrored: () => probe().isErrored,
  isReadable: () => probe().isReadable,
  isWritable: () => probe().isWritable,
  destroy: () => probe().discard,
  addAbortSignal: () => require('./abort').addAbortSignal,
  compose: () => require('./compose').compose,
  duplexPair: () => require('./pair').duplexPair,
  finished: () => require('./finished').finished,
  pipeline: () => require('./pipeline').pipeline,
  promises: () => require('./promises'),
});

module.exports = /** @type {typeof import('node:stream')} */ (/** @type {unknown} */ (Stream));
