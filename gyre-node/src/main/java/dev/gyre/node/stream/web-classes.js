'use strict';
// web-streams-polyfill, with what Node adds: the symbols through which finished(), isErrored() and
// addAbortSignal() see a web stream, and its look under inspect(). They read the polyfill's fields.

const polyfill = require('web-streams-polyfill');
const { showAs } = require('./show');

const { ReadableStream, TransformStream, WritableStream } = polyfill;
const ENDED = Symbol('ended');

/**
 * @typedef {object} Fields
 * @property {string} _state
 * @property {unknown} _storedError
 * @property {boolean} _disturbed
 * @property {{ error(reason: unknown): void }} [_readableStreamController]
 * @property {{ error(reason: unknown): void }} [_writableStreamController]
 * @typedef {Fields & { [ENDED]?: Promise<void> }} Stream
 */

/** @param {string} state */
const isOver = (state) => state === 'closed' || state === 'errored';

/**
 * The polyfill reads the state at every step, so only a stream that is watched gets an accessor.
 * @param {Stream} stream
 * @returns {Promise<void>}
 */
const endOf = (stream) =>
  new Promise((resolve) => {
    let state = stream._state;
    /** @param {string} next */
    const set = (next) => {
      state = next;
      if (isOver(state)) resolve();
    };
    Object.defineProperty(stream, '_state', { get: () => state, set });
    set(state);
  });

/** @type {ThisType<Stream> & object} */
const shared = {
  get [Symbol.for('nodejs.webstream.isClosedPromise')]() {
    const promise = (this[ENDED] ??= endOf(this)).then(() => {
      if (this._state === 'errored') throw this._storedError;
    });
    return { promise };
  },
  get [Symbol.for('nodejs.stream.errored')]() {
    return this._state === 'errored';
  },
  /** @param {unknown} reason */
  [Symbol.for('nodejs.webstream.controllerErrorFunction')](reason) {
    (this._readableStreamController ?? this._writableStreamController)?.error(reason);
  },
};

/** @type {ThisType<Stream> & object} */
const readable = {
  get [Symbol.for('nodejs.stream.disturbed')]() {
    return this._disturbed;
  },
  get [Symbol.for('nodejs.stream.readable')]() {
    return this._state === 'readable';
  },
};

/** @type {ThisType<Stream> & object} */
const writable = {
  get [Symbol.for('nodejs.stream.writable')]() {
    return this._state === 'writable';
  },
};

/**
 * @param {Function} Class
 * @param {object} members
 */
function extend(Class, members) {
  for (const key of Reflect.ownKeys(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(members, key);
    Object.defineProperty(Class.prototype, key, { ...descriptor, enumerable: false });
  }
}

extend(ReadableStream, shared);
extend(ReadableStream, readable);
extend(WritableStream, shared);
extend(WritableStream, writable);

showAs(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: stream._state,
  supportsBYOB: stream._readableStreamController instanceof polyfill.ReadableByteStreamController,
}));
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: stream._state }));
showAs(TransformStream, (stream) => ({
  readable: stream.readable,
  writable: stream.writable,
  backpressure: stream._backpressure,
}));

module.exports = /** @type {typeof import('node:stream/web')} */ (
  /** @type {unknown} */ (polyfill)
);
