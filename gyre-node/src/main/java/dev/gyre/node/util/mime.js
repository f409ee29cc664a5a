'use strict';
// MIME types, as in https://mimesniff.spec.whatwg.org/#parsing-a-mime-type.

const NOT_TOKEN = /[^\w!#$%&'*+.^`|~-]/;
const NOT_VALUE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*)[^;]*|([^;]*)))?/gs;

/** @param {string} text */
const trim = (text) => text.replace(/^[\t\n\r ]+/, '').replace(/(?<![\t\n\r ])[\t\n\r ]+$/, '');

/** @param {string} text */
const lower = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/**
 * @param {string} part
 * @param {string} source
 * @param {number} index -1 if the part is missing
 */
function syntaxError(part, source, index) {
  const message = `The MIME syntax for a ${part} in "${source}" is invalid${index < 0 ? '' : ` at ${index}`}`;
  return require('../errors/errors').coded(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/**
 * @param {string} text
 * @param {string} part
 * @param {string} [source]
 */
function token(text, part, source = text) {
  const index = text.search(NOT_TOKEN);
  if (text === '' || index >= 0) throw syntaxError(part, source, index);
  return text;
}

/** @param {string} value */
const quote = (value) =>
  value && !NOT_TOKEN.test(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`;

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(name);
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(name) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(name);
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const [key, text] = [token(`${name}`, 'parameter name'), `${value}`];
    if (NOT_VALUE.test(text)) throw syntaxError('parameter value', text, text.search(NOT_VALUE));
    this.#values.set(key, text);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return Array.from(this.#values, ([name, value]) => `${name}=${quote(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {string} input */
  constructor(input) {
    const source = `${input}`;
    const [, type, subtype, rest] = /^([^/]*)\/([^;]*)(.*)/s.exec(trim(source)) ?? ['', ''];
    this.#type = lower(token(type, 'type', source));
    this.#subtype = lower(token(trim(`/${subtype}`).slice(1), 'subtype', source));
    for (const [, written, quoted, bare = ''] of rest.matchAll(PARAMETER)) {
      const name = lower(written);
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? (trim(`=${bare}`).slice(1) || undefined);
      const valid = name && !NOT_TOKEN.test(name) && value !== undefined && !NOT_VALUE.test(value);
      if (valid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = lower(token(`${value}`, 'type'));
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = lower(token(`${value}`, 'subtype'));
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    return [this.essence, this.#params.toString()].filter(Boolean).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
