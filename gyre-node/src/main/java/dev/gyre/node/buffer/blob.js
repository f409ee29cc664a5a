'use strict';
// Blob and File. Nothing changes their bytes, so slices share them.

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

/**
 * Bytes that lie elsewhere. Even an empty range is read, to learn whether it is still there.
 * @typedef {{ length: number, subarray(from: number, to: number): Stored, read(): Uint8Array }} Stored
 * @typedef {Uint8Array | Stored} Part
 */

/** @param {Part} part */
const read = (part) => ('read' in part ? part.read() : part);

/** @param {Part[]} parts */
const join = (parts) => statics.concat(parts.map(read));

/** @param {Part[]} parts */
const isInMemory = (parts) => parts.every((part) => !('read' in part));

/** @param {Part[]} parts */
const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0);

/** @type {(value: object) => Part[] | undefined} */
let partsIn;
/** @type {(parts: Part[], type: string) => Blob} */
let blobOver;

class Blob {
  static {
    partsIn = (value) => (#parts in value ? value.#parts : undefined);
    blobOver = (parts, type) => {
      const blob = new Blob([], { type });
      blob.#parts = parts;
      return blob;
    };
  }

  /** @type {Part[]} */
  #parts;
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
    const parts = [...sources].flatMap((source) => Blob.#partsOf(source, native));
    this.#parts = isInMemory(parts)
      ? [join(parts)]
      : parts.map((part) => ('read' in part ? part : join([part])));
    this.#type = mediaType(type);
  }

  /**
   * @param {unknown} source
   * @param {boolean} nativeEndings
   * @returns {Part[]}
   */
  static #partsOf(source, nativeEndings) {
    if (#parts in Object(source)) return /** @type {Blob} */ (source).#parts;
    if (isArrayBuffer(source)) return [new Uint8Array(source)];
    if (ArrayBuffer.isView(source)) return [viewOf(source)];
    const text = `${source}`;
    return [encode(nativeEndings ? text.replace(/\r?\n/g, '\n') : text)];
  }

  /** @param {Blob} blob */
  static #checked(blob) {
    if (!(#parts in Object(blob))) throw invalidThis('Blob');
    return blob;
  }

  get size() {
    return sizeOf(Blob.#checked(this).#parts);
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  /**
   * @param {unknown} [start]
   * @param {unknown} [end]
   */
  slice(start = 0, end = Infinity, type = '') {
    const parts = Blob.#checked(this).#parts;
    let [from, to] = [start, end].map((index) => position(index, sizeOf(parts)));
    const kept = parts.flatMap((part) => {
      const [first, last] = [Math.max(from, 0), Math.min(to, part.length)];
      from -= part.length;
      to -= part.length;
      return first < last ? [part.subarray(first, last)] : [];
    });
    return blobOver(kept, type);
  }

  async arrayBuffer() {
    return join(Blob.#checked(this).#parts).buffer;
  }

  async bytes() {
    return new Uint8Array(join(Blob.#checked(this).#parts).buffer);
  }

  async text() {
    return new TextDecoder().decode(join(Blob.#checked(this).#parts));
  }

  stream() {
    const rest = [...Blob.#checked(this).#parts];
    const { ReadableStream } = require('../stream/web-classes');
    return new ReadableStream({
      type: 'bytes',
      pull(controller) {
        for (let part; (part = rest.shift());) {
          if (part.length > CHUNK) rest.unshift(part.subarray(CHUNK, part.length));
          const chunk = new Uint8Array(
            join([part.subarray(0, Math.min(CHUNK, part.length))]).buffer,
          );
          if (chunk.length > 0) return controller.enqueue(chunk);
        }
        controller.close();
        controller.byobRequest?.respond(0);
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
    const parts = partsIn(blob);
    if (parts === undefined) return undefined;
    if (!isInMemory(parts)) {
      throw coded(Error, 'ERR_INVALID_STATE', 'Invalid state: File-backed Blobs are not cloneable');
    }
    const file = blob instanceof File ? { name: blob.name, lastModified: blob.lastModified } : {};
    return { bytes: join(parts), type: blob.type, ...file };
  },
  unpack: (data) =>
    'name' in data ? new File([data.bytes], data.name, data) : new Blob([data.bytes], data),
});

module.exports = { Blob, File, blobOver };
