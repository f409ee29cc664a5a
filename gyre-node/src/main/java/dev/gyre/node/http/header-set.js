'use strict';
// The half of an outgoing message that holds its headers until they are sent.

const { Stream } = require('../stream/stream');
const { root } = require('../net/callable');
const { validateString } = require('../errors/validate');
const { checkValue, validateHeaderName } = require('./syntax');

const failures = () => require('./failures');

/** @typedef {string | number | (string | number)[]} Value */

class HeaderSet extends root(Stream) {
  /**
   * By lower-case name.
   * @type {Map<string, [name: string, value: Value]> | null}
   */
  _fields = null;
  /**
   * The whole head, once it can no longer change.
   * @type {string | null}
   */
  _header = null;
  _trailer = '';
  /** While this holds, the head and a chunk in UTF-8 can be sent as one string. */
  _asciiOnly = true;
  /** @type {Set<string> | undefined} */
  _uniqueHeaders = undefined;
  // Removing one of these also keeps it from being added by default.
  _removedConnection = false;
  _removedContLen = false;
  _removedTE = false;
  sendDate = false;

  get headersSent() {
    return Boolean(this._header);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  _checkField(name, value) {
    validateHeaderName(name);
    if (!checkValue(name, value)) this._asciiOnly = false;
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  setHeader(name, value) {
    if (this._header) throw failures().headersSent('set');
    this._checkField(name, value);
    (this._fields ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {Map<string, Value>} headers or a Headers object, which lists each cookie by itself */
  setHeaders(headers) {
    if (this._header) throw failures().headersSent('set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw require('../errors/errors').invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  appendHeader(name, value) {
    if (this._header) throw failures().headersSent('append');
    this._checkField(name, value);
    const field = this._fields?.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  }

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this._fields?.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this._fields?.has(name.toLowerCase()) ?? false;
  }

  getHeaderNames() {
    return [...(this._fields?.keys() ?? [])];
  }

  getRawHeaderNames() {
    return Array.from(this._fields?.values() ?? [], ([name]) => name);
  }

  getHeaders() {
    /** @type {Record<string, Value>} */
    const headers = Object.create(null);
    this._fields?.forEach((field, key) => (headers[key] = field[1]));
    return headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    if (this._header) throw failures().headersSent('remove');
    const key = name.toLowerCase();
    this._fields?.delete(key);
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
  }

  /** @param {Record<string, Value> | [string, Value][]} trailers */
  addTrailers(trailers) {
    let text = '';
    for (const [name, value] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, 'Trailer name');
      for (const line of this._linesOf(name.toLowerCase(), value)) {
        if (!checkValue(name, `${line}`, 'trailer content')) this._asciiOnly = false;
        text += `${name}: ${line}\r\n`;
      }
    }
    this._trailer = text;
  }

  /**
   * Returns the values that go on a line each.
   * @param {string} key
   * @param {Value} value
   */
  _linesOf(key, value) {
    if (!Array.isArray(value)) return [value];
    const joins = (key === 'cookie' && value.length > 1) || this._uniqueHeaders?.has(key);
    return joins ? [value.join('; ')] : value;
  }
}

/** @param {unknown} names the `uniqueHeaders` option */
const toUniqueHeaders = (names) =>
  Array.isArray(names) ? new Set(names.map((name) => `${name}`.toLowerCase())) : undefined;

module.exports = { HeaderSet, toUniqueHeaders };
