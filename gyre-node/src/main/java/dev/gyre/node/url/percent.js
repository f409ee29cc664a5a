'use strict';

const HEX_DIGITS = '0123456789abcdefABCDEF';

/** @param {string | undefined} character */
const isHex = (character) => character !== undefined && HEX_DIGITS.includes(character);

/** @param {string} text */
const utf8Encode = (text) => new Uint8Array(binding('text').encode(text.toWellFormed()));

/** @param {Uint8Array} bytes */
function utf8Decode(bytes) {
  const { decode, newDecoder } = binding('text');
  return String(decode(/** @type {Token<'Decoder'>} */ (newDecoder('utf-8', false)), bytes, true));
}

/**
 * Returns the bytes that text stands for. A percent sign that starts no escape stands for itself.
 * @param {string} text
 */
function percentDecode(text) {
  const bytes = utf8Encode(text);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    const digits = bytes[i] === 0x25 ? String.fromCharCode(bytes[i + 1], bytes[i + 2]) : '';
    const escaped = isHex(digits[0]) && isHex(digits[1]);
    bytes[length++] = escaped ? parseInt(digits, 16) : bytes[i];
    if (escaped) i += 2;
  }
  return bytes.subarray(0, length);
}

/**
 * As decodeURIComponent, but never throws.
 * @param {string} text
 */
function decodeLeniently(text) {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return utf8Decode(percentDecode(text));
  }
}

/** @param {string} character one below U+0080 */
const escapeAscii = (character) =>
  `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

module.exports = { decodeLeniently, escapeAscii, percentDecode, utf8Decode, utf8Encode };
