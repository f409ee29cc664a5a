'use strict';
// Stands in for the URL parser's dependencies, whose large tables few URLs need.

const { escapeAscii, utf8Decode, utf8Encode } = require('./percent');

/**
 * @param {string} _encoding always UTF-8 outside a browser
 * @param {string} text
 * @param {string} reserved the printable ASCII characters to escape
 */
function percentEncodeAfterEncoding(_encoding, text, reserved) {
  let encoded = '';
  for (const character of text) {
    if (character > '~') encoded += encodeURIComponent(character);
    else
      encoded +=
        character < ' ' || reserved.includes(character) ? escapeAscii(character) : character;
  }
  return encoded;
}

/**
 * Returns null for a name that Unicode's rules refuse.
 * @param {string} domain
 */
function toASCII(domain) {
  if (!/[^\0-\x7f]|xn--/i.test(domain)) return domain.toLowerCase();
  return require('tr46').toASCII(domain, { checkBidi: true, checkJoiners: true });
}

module.exports = {
  percentEncodeAfterEncoding,
  toASCII,
  utf8DecodeWithoutBOM: utf8Decode,
  utf8Encode,
};
