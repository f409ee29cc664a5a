'use strict';
// From a Readable to an async iterator, and from any iterable to a Readable.

const process = require('../process/process');

const errors = () => require('./errors');

/**
 * @param {AnyStream} stream
 * @param {boolean} destroyOnReturn
 */
async function* chunksOf(stream, destroyOnReturn) {
  /** @type {((value?: unknown) => void) | undefined} */
  let resume;
  let isOver = false;
  /** @type {unknown} */
  let failure;
  const wake = () => resume?.();
  stream.on('readable', wake);
  const stop = require('./finished').finished(
    stream,
    { writable: false },
    (/** @type {unknown} */ error) => {
      isOver = true;
      failure = error && errors().both(failure, error);
      wake();
    },
  );
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (isOver) return;
      else await new Promise((resolve) => (resume = resolve));
    }
  } catch (error) {
    isOver = true;
    throw (failure = errors().both(failure, error));
  } finally {
    if ((failure || destroyOnReturn) && (!isOver || stream._readableState.autoDestroy)) {
      require('./probe').discard(stream, null);
    } else {
      stream.off('readable', wake);
      stop();
    }
  }
}

/** @type {(stream: AnyStream, destroyOnReturn: boolean) => AsyncGenerator<any>} */
const iterate = (stream, destroyOnReturn) =>
  Object.assign(chunksOf(stream, destroyOnReturn), { stream });

/** @type {(iterator: any, error: unknown) => Promise<void>} */
async function closeIterator(iterator, error) {
  const isFailure = error !== undefined && error !== null;
  for (const method of isFailure ? ['throw', 'return'] : ['return']) {
    if (typeof iterator[method] !== 'function') continue;
    const { value, done } = await (method === 'throw' ? iterator.throw(error) : iterator.return());
    await value;
    if (done) return;
  }
}

/** @type {(Class: any, iterable: any, options?: StreamOptions) => AnyStream} */
function from(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof require('../buffer/buffer').Buffer) {
    const whole = new Class({ objectMode: true, ...options });
    whole._read = () => void (whole.push(iterable), whole.push(null));
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) {
    throw require('../errors/errors').invalidArgType('iterable', ['Iterable'], iterable);
  }
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  async function pull() {
    isPulling = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw errors().nullValue();
        hasRoom = stream.push(chunk);
      }
      isPulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  stream._read = () => void (isPulling || pull());
  /** @type {(error: unknown, done: StreamDone) => void} */
  stream._destroy = (error, done) => {
    closeIterator(iterator, error).then(
      () => process.nextTick(done, error),
      (thrown) => process.nextTick(done, thrown || error),
    );
  };
  return stream;
}

module.exports = { from, iterate };
