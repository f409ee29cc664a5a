'use strict';
// Decodes bytes that arrive in pieces, holding back the start of a character until the rest comes.

const { Buffer } = require('../buffer/buffer');
const { normalizeEncoding, unknownEncoding, viewOf } = require('../buffer/bytes');

const errors = () => require('../errors/errors');
const HELD = Symbol('held');
const NOTHING = Buffer.alloc(0);

/** @typedef {{ encoding: BufferEncoding, [HELD]: Buffer }} Decoder */

/** @param {number} lead */
const utf8Size = (lead) =>
  lead >= 0xf8 || lead < 0xc0 ? 1 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;

/**
 * Counts the bytes at the end that are only part of a character.
 * @param {Buffer} bytes
 * @param {BufferEncoding} encoding
 * @param {boolean} continued whether the first of them were held before
 */
function unfinished(bytes, encoding, continued) {
  const { length } = bytes;
  if (encoding === 'utf8') {
    for (let count = 1; count <= 3 && count <= length; count++) {
      const byte = bytes[length - count];
      if ((byte & 0xc0) !== 0x80) return utf8Size(byte) > count ? count : 0;
    }
  } else if (encoding === 'utf16le') {
    const odd = length % 2;
    // As in Node, half of a pair that comes together with one more byte is given out.
    if (odd && !(continued && length === 3)) return 1;
    return (bytes[length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
  } else if (encoding === 'base64' || encoding === 'base64url') {
    return length % 3;
  }
  return 0;
}

/**
 * Returns the full size of the character that is held in part, or 0.
 * @param {Decoder} decoder
 */
function expectedSize({ encoding, [HELD]: held }) {
  if (held.length === 0) return 0;
  if (encoding === 'utf8') return utf8Size(held[0]);
  return encoding === 'utf16le' ? (held.length < 2 ? 2 : 4) : 3;
}

/**
 * Not a class, because packages call it on objects of their own.
 * @this {Decoder}
 * @param {unknown} [encoding]
 */
function StringDecoder(encoding) {
  const name = normalizeEncoding(encoding);
  if (name === undefined) throw unknownEncoding(encoding);
  this.encoding = name;
  this[HELD] = NOTHING;
}

/** @typedef {string | ArrayBufferView} Input */

/** @type {ThisType<Decoder & { write(input: Input): string }> & object} */
const methods = {
  /** @param {Input} input */
  write(input) {
    if (typeof input === 'string') return input;
    if (!ArrayBuffer.isView(input)) {
      throw errors().invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], input);
    }
    if (this?.[HELD] === undefined) throw errors().invalidThis('StringDecoder');
    const fresh = Buffer.isBuffer(input) ? input : viewOf(input);
    const bytes = this[HELD].length === 0 ? fresh : Buffer.concat([this[HELD], fresh]);
    const end = bytes.length - unfinished(bytes, this.encoding, bytes !== fresh);
    this[HELD] = end === bytes.length ? NOTHING : Buffer.from(bytes.subarray(end));
    return bytes.toString(this.encoding, 0, end);
  },

  /** @param {Input} [input] */
  end(input) {
    const text = input === undefined ? '' : this.write(input);
    const rest = this[HELD].toString(this.encoding);
    this[HELD] = NOTHING;
    return text + rest;
  },

  /**
   * @param {Buffer} bytes
   * @param {number} offset
   */
  text(bytes, offset) {
    this[HELD] = NOTHING;
    return this.write(bytes.subarray(offset));
  },

  get lastChar() {
    return Buffer.concat([this[HELD]], 4);
  },

  get lastNeed() {
    return expectedSize(this) - this[HELD].length;
  },

  get lastTotal() {
    return expectedSize(this);
  },
};
Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors(methods));

module.exports = /** @type {typeof import('node:string_decoder')} */ (
  /** @type {unknown} */ ({ StringDecoder })
);
