'use strict';
// What the parts of Buffer share: the class behind it, the encodings' names, and checks.

const native = binding('buffer');
/** For the rarer values, such as those of another realm. */
const kind = () => require('../reflect/kind');
const errors = () => require('../errors/errors');

/** The longest array that a JVM can make. */
const MAX_LENGTH = 2 ** 31 - 9;

/**
 * Buffer's instances, without the legacy rules of its constructor.
 * @type {{
 *   new (source?: number | ArrayLike<number> | ArrayBufferLike, at?: number, size?: number): Buffer,
 *   prototype: Buffer
 * }}
 */
const Bytes = /** @type {never} */ (class Buffer extends Uint8Array {});

/** @type {Record<string, number | undefined>} */
const ids = Object.create(null);
native.encodings.forEach((name, id) => (ids[name] = id));
ids['utf-8'] = ids.utf8;
ids.ucs2 = ids['ucs-2'] = ids['utf-16le'] = ids.utf16le;
ids.binary = ids.latin1;

/** @param {unknown} name */
const findEncoding = (name) => ids[`${name}`] ?? ids[`${name}`.toLowerCase()];

/**
 * Returns an encoding's main name, or undefined if there is no such encoding.
 * @param {unknown} name
 * @returns {BufferEncoding | undefined}
 */
function normalizeEncoding(name) {
  if (name === undefined || name === null || name === '') return 'utf8';
  return typeof name === 'string' ? native.encodings[findEncoding(name) ?? -1] : undefined;
}

/** @param {unknown} name */
function unknownEncoding(name) {
  const shown = typeof name === 'string' ? name : require('../inspect/inspect').format('%s', name);
  return errors().coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown}`);
}

/**
 * Returns the number that the binding knows an encoding by.
 * @param {unknown} [name]
 */
function encodingId(name = 'utf8') {
  const id = findEncoding(name);
  if (id === undefined) throw unknownEncoding(`${name}`);
  return id;
}

/**
 * @param {string} text
 * @param {unknown} [encoding]
 */
const encode = (text, encoding) => new Bytes(native.encode(encodingId(encoding), text));

/**
 * @param {unknown} value
 * @returns {value is ArrayBufferLike}
 */
const isArrayBuffer = (value) =>
  (value instanceof ArrayBuffer && value.constructor === ArrayBuffer) ||
  (typeof value === 'object' &&
    !ArrayBuffer.isView(value) &&
    kind().kindOf(value).endsWith('ArrayBuffer'));

/**
 * @param {unknown} value
 * @returns {value is Uint8Array}
 */
const isBytes = (value) =>
  ArrayBuffer.isView(value) &&
  (value instanceof Uint8Array || kind().typedArrayName(value) === 'Uint8Array');

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBytes(value, name) {
  if (!isBytes(value)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/**
 * Returns a Buffer over the same memory.
 * @param {ArrayBufferView} view
 */
const viewOf = (view) => new Bytes(view.buffer, view.byteOffset, view.byteLength);

/** @param {string} [name] */
function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return errors().coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = {
  Bytes,
  MAX_LENGTH,
  encode,
  encodingId,
  findEncoding,
  isArrayBuffer,
  isBytes,
  normalizeEncoding,
  outOfBounds,
  unknownEncoding,
  validateBytes,
  viewOf,
};
