'use strict';
// The functions of the buffer module that check or convert encodings.

const { coded, invalidArgType, missingArgs } = require('../errors/errors');
const { typedArrayName } = require('../reflect/kind');
const { encode, isArrayBuffer, normalizeEncoding, validateBytes, viewOf } = require('./bytes');

const native = binding('buffer');

/** @param {any} input */
function checked(input) {
  if (!isArrayBuffer(input) && !typedArrayName(input)) {
    throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
  }
  if (Reflect.get(ArrayBuffer.isView(input) ? input.buffer : input, 'detached')) {
    throw coded(Error, 'ERR_INVALID_STATE', 'Cannot validate on a detached buffer');
  }
  return input;
}

/** @param {unknown} input */
const isUtf8 = (input) => native.isUtf8(checked(input));

/** @param {unknown} input */
const isAscii = (input) => native.isAscii(checked(input));

/** What each encoding that transcode() takes cannot hold. */
const UNMAPPABLE = new Map([
  ['ascii', /[^\0-\x7f]/gu],
  ['latin1', /[^\0-\xff]/gu],
  ['utf8', undefined],
  ['utf16le', undefined],
]);

/**
 * @param {Uint8Array} source
 * @param {unknown} fromEncoding
 * @param {unknown} toEncoding
 */
function transcode(source, fromEncoding, toEncoding) {
  validateBytes(source, 'source');
  if (source.length === 0) return encode('');
  const from = normalizeEncoding(fromEncoding);
  const to = normalizeEncoding(toEncoding);
  if (!from || !to || !UNMAPPABLE.has(from) || !UNMAPPABLE.has(to)) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno: 1 });
  }
  const text = viewOf(source).toString(from);
  const unmappable = UNMAPPABLE.get(to);
  return encode(unmappable ? text.replace(unmappable, '?') : text, to);
}

/** @param {string} message */
const invalidCharacter = (message) => new DOMException(message, 'InvalidCharacterError');

/** @param {unknown} input */
function btoa(input) {
  if (arguments.length === 0) throw missingArgs('input');
  const text = native.latin1ToBase64(`${input}`);
  if (text === undefined) throw invalidCharacter('Invalid character');
  return text;
}

/** @param {unknown} input */
function atob(input) {
  if (arguments.length === 0) throw missingArgs('input');
  const encoded = `${input}`;
  const text = native.base64ToLatin1(encoded);
  if (text !== undefined) return text;
  throw invalidCharacter(
    native.endsInLoneDigit(encoded)
      ? 'The string to be decoded is not correctly encoded.'
      : 'Invalid character',
  );
}

module.exports = { atob, btoa, isAscii, isUtf8, transcode };
