'use strict';
// A Buffer's methods that read and write text.

const { validateInteger } = require('../errors/validate');
const { encodingId, outOfBounds } = require('./bytes');

const { decode, encodings, write } = binding('buffer');

/**
 * @param {unknown} index
 * @param {number} length
 */
const clamp = (index, length) => Math.min(Math.max(Math.trunc(Number(index)) || 0, 0), length);

/** @type {Record<string, Function> & ThisType<Buffer>} */
const methods = {
  /**
   * @param {unknown} [encoding]
   * @param {unknown} [start]
   * @param {unknown} [end]
   */
  toString(encoding, start, end) {
    const from = start === undefined ? 0 : clamp(start, this.length);
    const to = end === undefined ? this.length : clamp(end, this.length);
    return to > from ? decode(encodingId(encoding), this, from, to) : '';
  },

  /**
   * @param {string} text
   * @param {number | string} [offset]
   * @param {number | string} [length]
   * @param {string} [encoding]
   */
  write(text, offset, length, encoding) {
    let start = 0;
    let end = this.length;
    if (offset === undefined || (typeof offset === 'string' && length === undefined)) {
      encoding = offset;
    } else {
      validateInteger(offset, 'offset', 0, this.length);
      start = Number(offset);
      if (typeof length === 'string') encoding = length;
      else if (length !== undefined) {
        validateInteger(length, 'length', 0, this.length);
        end = Math.min(end, start + length);
      }
    }
    const id = encodingId(encoding || 'utf8');
    if (typeof text !== 'string') throw notText();
    return write(id, text, this, start, end);
  },
};
methods.toLocaleString = methods.toString;

const notText = () =>
  require('../errors/errors').coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');

// Undocumented, but packages call them: utf8Slice, latin1Write and so on.
encodings.forEach((encoding, id) => {
  const name = encoding === 'utf16le' ? 'ucs2' : encoding;
  const strict = name === 'utf8' || name === 'latin1' || name === 'ascii';
  /** @this {Buffer} */
  methods[`${name}Slice`] = function (start = 0, /** @type {number | undefined} */ end) {
    end ??= this.length;
    if (start > this.length) throw outOfBounds();
    return decode(id, this, start, Math.max(start, end));
  };
  /** @this {Buffer} */
  methods[`${name}Write`] = function (
    text = '',
    offset = 0,
    /** @type {number | undefined} */ length,
  ) {
    length ??= this.length - offset;
    if (typeof text !== 'string') throw notText();
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || (strict && offset + length > this.length)) throw outOfBounds('length');
    return write(id, text, this, offset, Math.min(offset + length, this.length));
  };
});

module.exports = { methods };
