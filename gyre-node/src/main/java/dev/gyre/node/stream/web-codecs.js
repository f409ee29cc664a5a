'use strict';
// The web streams that convert: between text and bytes, and to and from compressed bytes.

const { coded, invalidArgType } = require('../errors/errors');
const { showAs } = require('./show');
const { TransformStream } = require('./web-classes');

/** A readable and a writable that pipeThrough() takes. */
class Pair {
  #ends;

  /** @param {{ readable: unknown, writable: unknown }} ends */
  constructor(ends) {
    this.#ends = ends;
  }

  get readable() {
    return this.#ends.readable;
  }

  get writable() {
    return this.#ends.writable;
  }
}

/**
 * Passes on what the functions return, unless it is empty.
 * @param {(chunk: never) => string | Uint8Array} convert
 * @param {() => string | Uint8Array} finish
 */
function converting(convert, finish) {
  /** @type {(controller: { enqueue(chunk: unknown): void }, chunk: { length: number }) => void} */
  const send = (controller, chunk) => void (chunk.length > 0 && controller.enqueue(chunk));
  return new TransformStream({
    transform: (chunk, controller) => send(controller, convert(/** @type {never} */ (chunk))),
    flush: (controller) => send(controller, finish()),
  });
}

class TextEncoderStream extends Pair {
  constructor() {
    const encoder = new TextEncoder();
    let held = '';
    /** @param {unknown} chunk */
    function encode(chunk) {
      const text = `${held}${chunk}`;
      // The other half of a surrogate pair may be in the next chunk.
      held = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - held.length));
    }
    super(converting(encode, () => encoder.encode(held)));
  }

  get encoding() {
    return 'utf-8';
  }
}

class TextDecoderStream extends Pair {
  #decoder;

  /** @param {ConstructorParameters<typeof TextDecoder>} args */
  constructor(...args) {
    const decoder = new TextDecoder(...args);
    /** @param {Uint8Array} chunk */
    function decode(chunk) {
      if (chunk === undefined) throw invalidArgType('chunk', 'BufferSource', chunk);
      return decoder.decode(chunk, { stream: true });
    }
    super(converting(decode, () => decoder.decode()));
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

/** @type {Record<string, string[] | undefined>} */
const FORMATS = Object.assign(Object.create(null), {
  deflate: ['Deflate', 'Inflate'],
  'deflate-raw': ['DeflateRaw', 'InflateRaw'],
  gzip: ['Gzip', 'Gunzip'],
  brotli: ['BrotliCompress', 'BrotliDecompress'],
});

/**
 * @param {unknown} format
 * @param {0 | 1} direction
 */
function zlibEnds(format, direction) {
  const name = FORMATS[`${format}`]?.[direction];
  if (name === undefined) {
    const prefix = `Failed to construct '${direction ? 'Dec' : 'C'}ompressionStream': 1st argument`;
    const message = `${prefix} value '${format}' is not a valid enum value of type CompressionFormat.`;
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  const create = /** @type {AnyFunction} */ (require('../zlib/zlib')[`create${name}`]);
  const stream = create({ rejectGarbageAfterEnd: true });
  const { destroy, write } = stream;
  // The standard makes bad data a TypeError, and lets a bad chunk fail both ends.
  stream.destroy = (/** @type {NodeJS.ErrnoException | undefined} */ error) =>
    destroy.call(
      stream,
      error?.errno === undefined || 'syscall' in error
        ? error
        : Object.assign(new TypeError(error.message, { cause: error }), { code: error.code }),
    );
  stream.write = (/** @type {ArrayBufferView} */ chunk) => {
    try {
      if (require('../reflect/kind').kindOf(chunk?.buffer) === 'SharedArrayBuffer') {
        throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
      }
      return write.call(stream, chunk);
    } catch (error) {
      destroy.call(stream, error);
      throw error;
    }
  };
  return require('./stream').Duplex.toWeb(stream);
}

class CompressionStream extends Pair {
  /** @param {unknown} format */
  constructor(format) {
    super(zlibEnds(format, 0));
  }
}

class DecompressionStream extends Pair {
  /** @param {unknown} format */
  constructor(format) {
    super(zlibEnds(format, 1));
  }
}

const classes = { TextEncoderStream, TextDecoderStream, CompressionStream, DecompressionStream };
for (const [name, Class] of Object.entries(classes)) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: name, configurable: true });
  const shown = ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable'].filter(
    (key) => key in Class.prototype,
  );
  showAs(Class, (stream) => Object.fromEntries(shown.map((key) => [key, stream[key]])));
}

module.exports = classes;
