'use strict';
// What may stand in a head. These run for every header, so they are loops and not patterns.

const failures = () => require('./failures');

const TOKEN = new Uint8Array(128).fill(1, 0x21, 0x7f);
for (const separator of '"(),/:;<=>?@[\\]{}') TOKEN[separator.charCodeAt(0)] = 0;

/** @param {unknown} text */
function isToken(text) {
  if (typeof text !== 'string') return false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 127 || TOKEN[code] === 0) return false;
  }
  return text !== '';
}

/**
 * Returns the smallest character set that holds a field's value, or 'invalid'.
 * @param {unknown} value
 */
function charsetOf(value) {
  const text = `${value}`;
  let ascii = true;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 0x20 && code < 0x7f) continue;
    if (code >= 0x80 && code <= 0xff) ascii = false;
    else if (code !== 9) return 'invalid';
  }
  return ascii ? 'ascii' : 'latin1';
}

/** @param {string} path */
function validatePath(path) {
  if (charsetOf(path) === 'invalid' || path.includes(' ') || path.includes('\t')) {
    throw failures().unescapedPath();
  }
}

/**
 * @param {unknown} name
 * @param {string} [label]
 */
function validateHeaderName(name, label) {
  if (!isToken(name)) throw failures().invalidToken(label || 'Header name', name);
}

/**
 * Throws unless the value may be sent, and returns whether it is ASCII.
 * @param {string} name
 * @param {unknown} value
 */
function checkValue(name, value, where = 'header content') {
  if (value === undefined) throw failures().undefinedValue(name);
  const charset = charsetOf(value);
  if (charset === 'invalid') throw failures().invalidCharacter(where, name);
  return charset === 'ascii';
}

/**
 * Returns whether a list such as "gzip, Chunked;q=1" names an option.
 * @param {unknown} list
 * @param {string} option in lower case
 */
function lists(list, option) {
  const text = `${list}`.toLowerCase();
  if (!text.includes(option)) return false;
  return text === option || text.split(',').some((each) => each.split(';')[0].trim() === option);
}

module.exports = { charsetOf, checkValue, isToken, lists, validateHeaderName, validatePath };
