'use strict';
// The file behind a ReadStream or a WriteStream: how it is opened, and closed after its last I/O.

const { fs } = require('./exported');
const { invalidArgType, invalidThis } = require('../errors/errors');
const { validateFunction, validateInteger } = require('../errors/validate');
const { checkPath, copyOptions, toFd, toOptions } = require('./arguments');

const kFile = Symbol('file');

/**
 * @typedef {Record<string, AnyFunction>} Operations fs, or what a program gave in its place
 * @typedef {(error?: Error | null) => void} Callback
 * @typedef {object} Options
 * @property {number | object | null} [fd] a descriptor or a FileHandle
 * @property {Operations} [fs]
 * @property {string} [flags]
 * @property {number} [mode]
 * @property {number} [start]
 * @property {number} [end]
 * @property {number} [highWaterMark]
 * @property {BufferEncoding} [encoding]
 * @property {boolean} [flush]
 * @property {boolean} [autoClose]
 * @property {boolean} [autoDestroy]
 * @typedef {object} Members
 * @property {number | null} fd
 * @property {string | Buffer} path
 * @property {string} flags
 * @property {number} mode
 * @property {number | undefined} start
 * @property {number | undefined} pos
 * @property {boolean} flush
 * @property {boolean} autoClose
 * @property {() => void} open
 * @property {(callback?: Callback) => void} close
 * @typedef {import('node:events').EventEmitter & Members & { [kFile]: StreamFile }} FileStream
 */

class StreamFile {
  #busy = false;
  /** @type {Callback | undefined} */
  #afterIo;

  /** @param {Operations} operations */
  constructor(operations) {
    this.operations = operations;
  }

  beginIo() {
    this.#busy = true;
  }

  /** @param {Error | null | undefined} error */
  endIo(error) {
    const next = this.#afterIo;
    this.#busy = false;
    this.#afterIo = undefined;
    next?.(error);
  }

  /**
   * A descriptor must not be closed under a call in the pool: its number could be given out again.
   * @param {Callback} next
   */
  whenIdle(next) {
    if (this.#busy) this.#afterIo = next;
    else next();
  }
}

/**
 * @param {FileStream} stream
 * @param {Options} options
 * @returns {Operations}
 */
function adoptDescriptor(stream, { fd, fs: operations }) {
  if (typeof fd === 'number') {
    stream.fd = toFd(fd);
    return operations || /** @type {any} */ (fs);
  }
  const handle = /** @type {import('./handle').FileHandle} */ (fd);
  if (!(require('./handle-io').kShare in Object(fd)))
    throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  if (operations) throw require('./failures').notImplemented('FileHandle with fs');
  stream.fd = toFd(handle.fd);
  handle.on('close', () => stream.close());
  return require('./handle-streams').operationsFor(handle);
}

/**
 * Sets the members that both kinds of stream have, and returns the options for the base class.
 * @param {FileStream} stream
 * @param {FsPath} path
 * @param {FsGivenOptions} given
 * @param {'r' | 'w'} usualFlags
 */
function initialize(stream, path, given, usualFlags) {
  const options = /** @type {Options} */ (copyOptions(toOptions(given)));
  /** @type {Operations} */
  let operations = options.fs || /** @type {any} */ (fs);
  if (options.fd === undefined || options.fd === null) {
    validateFunction(operations.open, 'options.fs.open');
    const { flags = usualFlags, mode = 0o666 } = options;
    Object.assign(stream, { fd: null, path: checkPath(path), flags, mode });
  } else {
    operations = adoptDescriptor(stream, options);
  }
  const { autoClose = true, start } = options;
  if (autoClose) validateFunction(operations.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = stream.pos = start;
  stream[kFile] = new StreamFile(operations);
  options.autoDestroy = autoClose;
  return options;
}

/**
 * Older packages replace this with a method that opens the file and emits "open" or "error".
 * @this {object}
 */
function open() {
  require('./outdated').warnOf('DEP0135', this.constructor.name);
}

/**
 * @param {FileStream} stream
 * @param {Callback} callback
 */
function openByOverride(stream, callback) {
  const { emit } = stream;
  stream.emit = (name, ...args) => {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      callback(name === 'error' ? args[0] : undefined);
      if (name === 'error') return true;
    }
    return emit.call(stream, name, ...args);
  };
  stream.open();
}

/**
 * @this {FileStream}
 * @param {Callback} callback
 */
function _construct(callback) {
  if (typeof this.fd === 'number') return callback();
  if (this.open !== open) return openByOverride(this, callback);
  /** @type {FsCallback<number>} */
  const afterOpen = (error, fd) => {
    if (error) return callback(error);
    this.fd = fd;
    callback();
    this.emit('open', fd);
    this.emit('ready');
  };
  this[kFile].operations.open(this.path, this.flags, this.mode, afterOpen);
}

/**
 * @this {FileStream}
 * @param {Error | null} cause
 * @param {Callback} callback
 */
function _destroy(cause, callback) {
  const { operations } = this[kFile];
  /** @type {Callback} */
  const close = (error) => {
    const failure = (cause ||= error ?? null);
    operations.close(this.fd, (/** @type {Error | null} */ closing) =>
      callback(closing || failure),
    );
    this.fd = null;
  };
  this[kFile].whenIdle((error) => {
    cause ||= error ?? null;
    if (!this.fd) callback(cause);
    else if (this.flush) operations.fsync(this.fd, close);
    else close();
  });
}

/**
 * Makes a function a subclass of Readable or Writable, with the members that both share.
 * @param {Function} Stream a plain function, since programs call it on objects of their own
 * @param {Function} Base
 * @param {'_readableState' | '_writableState'} state
 * @param {object} methods
 */
function defineStream(Stream, Base, state, methods) {
  /** @param {FileStream & Record<typeof state, { autoDestroy: boolean }>} stream */
  function stateOf(stream) {
    if (!Object.hasOwn(stream, kFile)) throw invalidThis(Stream.name);
    return stream[state];
  }
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.assign(Stream.prototype, { open, _construct, _destroy }, methods);
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        return stateOf(this).autoDestroy;
      },
      set(value) {
        stateOf(this).autoDestroy = value;
      },
    },
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
  });
}

module.exports = { defineStream, initialize, kFile };
