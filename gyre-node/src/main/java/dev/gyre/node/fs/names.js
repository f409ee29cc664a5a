'use strict';
// File names as bytes. One that is not UTF-8 crosses to and from Java with each byte above 0x7F as a
// lone surrogate, U+DC80 to U+DCFF.

const { Buffer } = require('../buffer/buffer');

const ESCAPE = 0xdc00;

/** @param {Uint8Array} view */
function fromBytes(view) {
  const bytes = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
  const text = bytes.toString();
  if (!text.includes('\ufffd') || bytes.equals(Buffer.from(text))) return text;
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : ESCAPE | byte)).join(
    '',
  );
}

/** @param {string} name */
function toBytes(name) {
  if (name.isWellFormed()) return Buffer.from(name);
  const parts = Array.from(name, (character) =>
    Buffer.from(character, character.isWellFormed() ? 'utf8' : 'latin1'),
  );
  return Buffer.concat(parts);
}

/**
 * @param {string} name
 * @param {FsEncoding} encoding
 */
const encode = (name, encoding) =>
  encoding === 'buffer' ? toBytes(name) : toBytes(name).toString(encoding || 'utf8');

module.exports = { encode, fromBytes };
