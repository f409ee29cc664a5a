'use strict';
// Stands in for the inspect library's regular expressions. Each is compiled only when a text comes
// that a cheaper test cannot settle, so printing ordinary values never starts the regex engine.

const { isPlainName, isPlainText } = binding('reflect');

const PLAIN_NAME = '^[a-zA-Z_][a-zA-Z_0-9]*$';
const AFTER_NEWLINE = '(?<=\\n)';
/** How each pattern for characters that need escapes begins. */
const NEEDS_ESCAPE = '[\\x00-\\x1f';

class Pattern {
  /** @type {RegExp | undefined} */
  #compiled;

  /**
   * @param {string} source
   * @param {string} flags
   */
  constructor(source, flags) {
    this.source = source;
    this.flags = flags;
    this.findsEscapes = source.startsWith(NEEDS_ESCAPE);
  }

  get #regexp() {
    return (this.#compiled ??= new RegExp(this.source, this.flags));
  }

  /** @param {string} text */
  exec(text) {
    if (this.source === PLAIN_NAME) return isPlainName(text) ? [text] : null;
    return this.findsEscapes && isPlainText(text) ? null : this.#regexp.exec(text);
  }

  /**
   * @param {string} text
   * @param {string} replacement or a function
   */
  replace(text, replacement) {
    return this.findsEscapes && isPlainText(text) ? text : text.replace(this.#regexp, replacement);
  }

  /** @param {string} text */
  split(text) {
    return this.source === AFTER_NEWLINE && !text.includes('\n')
      ? [text]
      : text.split(this.#regexp);
  }
}

/** @type {Map<string, Pattern>} */
const patterns = new Map();

/**
 * @param {string} source
 * @param {string} flags
 */
function pattern(source, flags) {
  const key = `${source}/${flags}`;
  if (!patterns.has(key)) patterns.set(key, new Pattern(source, flags));
  return patterns.get(key);
}

module.exports = {
  pattern,
  /** @type {(pattern: Pattern, text: string) => string[] | null} */
  RegExpPrototypeExec: (pattern, text) => pattern.exec(text),
  /** @type {(pattern: Pattern, text: string, replacement: string) => string} */
  RegExpPrototypeSymbolReplace: (pattern, text, replacement) => pattern.replace(text, replacement),
  /** @type {(pattern: Pattern, text: string) => string[]} */
  RegExpPrototypeSymbolSplit: (pattern, text) => pattern.split(text),
};
