'use strict';
// Streams over a FileHandle. Each keeps the descriptor open until it is done with it.

const { coded } = require('../errors/errors');
const { validateBoolean, validateObject } = require('../errors/validate');
const { kShare } = require('./handle-io');

/** @typedef {import('./handle').FileHandle} FileHandle */

/**
 * Returns the functions of fs that a ReadStream or a WriteStream needs, working on a handle.
 * @param {FileHandle} handle
 * @returns {import('./stream-file').Operations}
 */
function operationsFor(handle) {
  /**
   * @param {'read' | 'write' | 'writev'} method
   * @param {string} count
   * @returns {AnyFunction}
   */
  const transfer =
    (method, count) =>
    (fd, data, ...rest) => {
      const callback = rest.pop();
      Reflect.apply(handle[method], handle, [data, ...rest]).then(
        (/** @type {Record<string, unknown>} */ result) => callback(null, result[count], data),
        (/** @type {Error} */ error) => callback(error, 0, data),
      );
    };
  handle[kShare].retain();
  return {
    read: transfer('read', 'bytesRead'),
    write: transfer('write', 'bytesWritten'),
    writev: transfer('writev', 'bytesWritten'),
    fsync: (fd, callback) => handle.sync().then(() => callback(), callback),
    close(fd, callback) {
      handle[kShare].release();
      handle.close().then(() => callback(), callback);
    },
  };
}

/** @type {WeakSet<FileHandle>} */
const locked = new WeakSet();

/** @param {FileHandle} handle */
function lock(handle) {
  /** @param {string} state */
  const invalid = (state) =>
    coded(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${state}`);
  if (handle.fd === -1) throw invalid('closed');
  if (handle[kShare].closing) throw invalid('closing');
  if (locked.has(handle)) throw invalid('locked');
  locked.add(handle);
}

/**
 * @param {FileHandle} handle
 * @param {{ autoClose?: boolean }} options
 */
function toWebStream(handle, options) {
  lock(handle);
  validateObject(options, 'options');
  const { autoClose = false } = options;
  validateBoolean(autoClose, 'options.autoClose');
  if (Reflect.get(options, 'type') !== undefined && Reflect.get(options, 'type') !== 'bytes') {
    // Node's words, slip and all.
    const text =
      'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.';
    process.emitWarning(text, 'ExperimentalWarning');
  }
  let ended = false;

  async function end() {
    if (ended) return;
    ended = true;
    handle[kShare].release();
    if (autoClose) await handle.close();
  }

  /** @param {ReadableByteStreamController} controller */
  async function finish(controller) {
    if (ended) return;
    controller.close();
    await end();
    controller.byobRequest?.respond(0);
  }

  handle[kShare].retain();
  return new (require('../stream/web').ReadableStream)({
    type: 'bytes',
    autoAllocateChunkSize: 16384,
    start: (/** @type {ReadableByteStreamController} */ controller) =>
      void handle.once('close', () => finish(controller)),
    async pull(/** @type {ReadableByteStreamController} */ controller) {
      const { bytesRead } = await handle.read(controller.byobRequest?.view);
      if (bytesRead === 0) await finish(controller);
      else if (!ended) controller.byobRequest?.respond(bytesRead);
    },
    cancel: end,
  });
}

module.exports = { operationsFor, toWebStream };
