'use strict';
// Colours and other styles for terminals.

const process = require('../process/process');
const { streamHasColors } = require('../console/colors');
const {
  validateBoolean,
  validateObject,
  validateOneOf,
  validateString,
} = require('../errors/validate');

/** @typedef {{ isTTY?: boolean, getColorDepth?: () => number }} Output */

/** @param {unknown} value */
const isStream = (value) =>
  ['write', 'pipe', 'getReader', 'getWriter'].some(
    (method) => typeof Object(value)[method] === 'function',
  );

/**
 * Returns the codes that turn a style on and off.
 * @param {string} style a name in inspect.colors, or a colour such as #f80
 * @returns {(number | string)[]}
 */
function codesOf(style) {
  if (typeof style === 'string' && style.startsWith('#')) {
    if (!/^#([\da-f]{3}){1,2}$/i.test(style)) {
      const reason = 'must be a valid hex color (#RGB or #RRGGBB)';
      throw require('../errors/errors').invalidArgValue('format', style, reason);
    }
    const digits = style.length === 4 ? style.replace(/\w/g, '$&$&') : style;
    const rgb = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
    return [`38;2;${rgb.join(';')}`, 39];
  }
  const { colors } = require('../inspect/inspect').inspect;
  if (!Object.hasOwn(colors, style))
    validateOneOf(style, 'format', Object.getOwnPropertyNames(colors));
  return /** @type {number[]} */ (colors[style]);
}

/**
 * @param {string} text
 * @param {(number | string)[]} codes
 */
function wrap(text, codes) {
  const [on, off] = codes.map((code) => `\x1b[${code}m`);
  // A nested style's end must not end this one. Bold and dim share theirs, so it has to stay.
  const resume = codes[1] === 22 ? off + on : on;
  const tail = text.endsWith(off) ? off : '';
  return on + text.slice(0, text.length - tail.length).replaceAll(off, resume) + tail + off;
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: Output }} [options]
 */
function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream = true, stream = process.stdout } = options;
  validateBoolean(validateStream, 'options.validateStream');
  if (validateStream && !isStream(stream)) {
    const expected = ['ReadableStream', 'WritableStream', 'Stream'];
    throw require('../errors/errors').invalidArgType('stream', expected, stream);
  }
  const styles = [format]
    .flat()
    .filter((style) => style !== 'none')
    .map(codesOf);
  return validateStream && !streamHasColors(stream) ? text : styles.reduceRight(wrap, text);
}

/** @param {string} text */
function stripVTControlCharacters(text) {
  validateString(text, 'str');
  if (!text.includes('\x1b') && !text.includes('\x9b')) return text;
  return require('../inspect/inspect').stripVTControlCharacters(text);
}

module.exports = { stripVTControlCharacters, styleText };
