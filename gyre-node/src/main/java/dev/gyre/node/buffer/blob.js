'use strict';
// Blob and File. Each holds its bytes in one piece that nothing changes, so slices share them.

const {
  coded,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
} = require('../errors/errors');
const { cloneable } = require('../messaging/cloneable');
const { showAs } = require('../stream/show');
const { encode, isArrayBuffer, viewOf } = require('./bytes');
const { statics } = require('./create');

const CHUNK = 64 * 1024;

/** @typedef {{ type?: unknown, endings?: unknown, lastModified?: unknown } | null} Options */

/** @param {unknown} type */
const mediaType = (type) => (/^[ -~]*$/.test(`${type}`) ? `${type}`.toLowerCase() : '');

/**
 * @param {unknown} index
 * @param {number} size
 */
function position(index, size) {
  const exact = Math.min(Math.max(+(/** @type {number} */ (index)) || 0, -size), size);
  // Web IDL rounds a half to the even neighbour.
  const whole = Math.abs(exact % 1) === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  return whole < 0 ? size + whole : whole;
}

/** @type {(value: object) => Uint8Array | undefined} */
let bytesIn;

class Blob {
  static {
    bytesIn = (value) => (#bytes in value ? value.#bytes : undefined);
  }

  /** @type {Uint8Array} */
  #bytes;
  #type;

  /**
   * @param {Iterable<unknown>} [sources]
   * @param {Options} [options]
   */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'sources cannot be converted to a sequence');
    }
    if (options !== undefined && options !== null && Object(options) !== options) {
      throw invalidArgType('options', 'Dictionary', options);
    }
    const { endings = 'transparent', type = '' } = options ?? {};
    const native = `${endings}` === 'native';
    if (!native && `${endings}` !== 'transparent')
      throw invalidArgValue('options.endings', endings);
    this.#bytes = statics.concat(Array.from(sources, (source) => Blob.#bytesOf(source, native)));
    this.#type = mediaType(type);
  }

  /**
   * @param {unknown} source
   * @param {boolean} nativeEndings
   */
  static #bytesOf(source, nativeEndings) {
    if (#bytes in Object(source)) return /** @type {Blob} */ (source).#bytes;
    if (isArrayBuffer(source)) return new Uint8Array(source);
    if (ArrayBuffer.isView(source)) return viewOf(source);
    const text = `${source}`;
    return encode(nativeEndings ? text.replace(/\r?\n/g, '\n') : text);
  }

  /** @param {Blob} blob */
  static #checked(blob) {
    if (!(#bytes in Object(blob))) throw invalidThis('Blob');
    return blob;
  }

  get size() {
    return Blob.#checked(this).#bytes.length;
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  /**
   * @param {unknown} [start]
   * @param {unknown} [end]
   */
  slice(start = 0, end = Infinity, type = '') {
    const bytes = Blob.#checked(this).#bytes;
    const part = new Blob([], { type });
    part.#bytes = bytes.subarray(position(start, bytes.length), position(end, bytes.length));
    return part;
  }

  async arrayBuffer() {
    return new Uint8Array(Blob.#checked(this).#bytes).buffer;
  }

  async bytes() {
    return new Uint8Array(Blob.#checked(this).#bytes);
  }

  async text() {
    return new TextDecoder().decode(Blob.#checked(this).#bytes);
  }

  stream() {
    let rest = Blob.#checked(this).#bytes;
    const { ReadableStream } = require('../stream/web-classes');
    return new ReadableStream({
      type: 'bytes',
      pull(controller) {
        if (rest.length === 0) {
          controller.close();
          controller.byobRequest?.respond(0);
          return;
        }
        const chunk = new Uint8Array(rest.subarray(0, CHUNK));
        rest = rest.subarray(CHUNK);
        controller.enqueue(chunk);
      },
    });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} sources
   * @param {unknown} name
   * @param {Options} [options]
   */
  constructor(sources, name, options = undefined) {
    if (arguments.length < 2) throw missingArgs('fileBits', 'fileName');
    super(sources, options);
    const { lastModified = Date.now() } = options ?? {};
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = +(/** @type {number} */ (lastModified)) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

for (const { name, prototype } of [Blob, File]) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    Object.defineProperty(prototype, key, { enumerable: key !== 'constructor' });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}
showAs(Blob, ({ size, type }) => ({ size, type }));
showAs(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));

cloneable('buffer/blob', {
  /** @param {File} blob */
  pack(blob) {
    const bytes = bytesIn(blob);
    const file = blob instanceof File ? { name: blob.name, lastModified: blob.lastModified } : {};
    return bytes && { bytes: new Uint8Array(bytes), type: blob.type, ...file };
  },
  unpack: (data) =>
    'name' in data ? new File([data.bytes], data.name, data) : new Blob([data.bytes], data),
});

module.exports = { Blob, File };
