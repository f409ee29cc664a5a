'use strict';
// The web streams that convert: between text and bytes, and to and from compressed bytes.

const { invalidArgType, invalidArgValue } = require('../errors/errors');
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
});

/**
 * @param {unknown} format
 * @param {0 | 1} direction
 */
function zlibEnds(format, direction) {
  if (format === 'brotli') throw require('../errors/errors').notBuilt('The format brotli');
  const name = FORMATS[`${format}`]?.[direction];
  if (name === undefined) throw invalidArgValue('format', format);
  const stream = /** @type {AnyFunction} */ (require('../zlib/zlib')[`create${name}`])();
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
