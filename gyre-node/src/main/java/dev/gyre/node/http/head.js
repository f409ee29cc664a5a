'use strict';
// Writes out the head of an outgoing message. That settles how its body will be framed, and whether
// the connection can be used again, so it also sets those properties of the message.

const { charsetOf, lists } = require('./syntax');

const native = binding('http');

/**
 * @typedef {InstanceType<typeof import('./outgoing').OutgoingMessage>} Message
 * @typedef {import('./header-set').Value} Value
 * @typedef {Record<string, Value> | Value[] | [string, Value][]} Given
 */

let date = { second: NaN, line: '' };

function dateLine() {
  const second = native.second();
  if (second !== date.second) {
    date = { second, line: `Date: ${new Date(second * 1000).toUTCString()}\r\n` };
  }
  return date.line;
}

/**
 * Calls back for each header of an object, a list of pairs, or a list of names and values in turn.
 * @param {Given} headers
 * @param {(name: string, value: Value) => void} visit
 */
function forEachHeader(headers, visit) {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) visit(name, headers[name]);
  } else if (Array.isArray(headers[0])) {
    for (const pair of /** @type {[string, Value][]} */ (headers)) visit(pair[0], pair[1]);
  } else if (headers.length % 2 === 0) {
    const list = /** @type {string[]} */ (headers);
    for (let i = 0; i < list.length; i += 2) visit(list[i], list[i + 1]);
  } else {
    throw require('../errors/errors').invalidArgValue('headers', headers);
  }
}

class Head {
  hasConnection = false;
  hasDate = false;
  hasEncoding = false;
  hasExpect = false;
  hasKeepAlive = false;
  hasLength = false;
  hasTrailer = false;

  /**
   * @param {Message} message
   * @param {string} startLine
   */
  constructor(message, startLine) {
    this.message = message;
    this.text = startLine;
  }

  /**
   * @param {string} key the name in lower case
   * @param {string} name
   * @param {Value} value
   */
  add(key, name, value) {
    if (!Array.isArray(value)) return this.addLine(key, name, value);
    for (const line of this.message._linesOf(key, value)) {
      // The program may have changed the array since it set the header.
      this.message._checkField(name, line);
      this.addLine(key, name, line);
    }
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {string | number} value
   */
  addLine(key, name, value) {
    const { message } = this;
    const isBytes = key === 'content-disposition' && message._contentLength;
    this.text += `${name}: ${isBytes ? this.decode(`${value}`) : value}\r\n`;
    if (key === 'content-length') {
      this.hasLength = true;
      message._contentLength = Number(value);
    } else if (key === 'connection') {
      this.hasConnection = true;
      if (lists(value, 'close')) message._last = true;
      else message.shouldKeepAlive = true;
    } else if (key === 'transfer-encoding') {
      this.hasEncoding = true;
      message.chunkedEncoding ||= lists(value, 'chunked');
    } else if (key === 'date') this.hasDate = true;
    else if (key === 'expect') this.hasExpect = true;
    else if (key === 'keep-alive') this.hasKeepAlive = true;
    else if (key === 'trailer') this.hasTrailer = true;
  }

  /**
   * Once it knows the body's length, Node reads the characters of a Content-Disposition as bytes
   * of UTF-8. Where that gives what no header may hold, the bytes go out as they are.
   * @param {string} value
   */
  decode(value) {
    const decoded = require('../buffer/buffer').Buffer.from(value, 'latin1').toString();
    if (charsetOf(decoded) !== 'invalid') return decoded;
    this.message._headIsBytes = true;
    return value;
  }

  connectionLines() {
    const { message } = this;
    if (this.hasConnection) return '';
    if (message._removedConnection) {
      message._last = !message.shouldKeepAlive;
      return '';
    }
    const canFrame = this.hasLength || message.useChunkedEncodingByDefault || message.agent;
    if (!message.shouldKeepAlive || !canFrame) {
      message._last = true;
      return 'Connection: close\r\n';
    }
    if (message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
    if (!message._keepAliveTimeout || this.hasKeepAlive) return 'Connection: keep-alive\r\n';
    const seconds = Math.floor(message._keepAliveTimeout / 1000);
    const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
    return `Connection: keep-alive\r\nKeep-Alive: timeout=${seconds}${most}\r\n`;
  }

  framingLine() {
    const { message } = this;
    if (this.hasLength || this.hasEncoding) return '';
    if (!message._hasBody) {
      message.chunkedEncoding = false;
      return '';
    }
    if (message.useChunkedEncodingByDefault) {
      if (message._contentLength !== null && !message._removedContLen && !this.hasTrailer) {
        return `Content-Length: ${message._contentLength}\r\n`;
      }
      if (!message._removedTE) {
        message.chunkedEncoding = true;
        return 'Transfer-Encoding: chunked\r\n';
      }
    }
    // Only the end of the connection can mark the end of this body.
    message._last = true;
    return '';
  }

  finish() {
    const { message } = this;
    if (message.sendDate && !this.hasDate) this.text += dateLine();
    if (message.chunkedEncoding && !message._mayBeChunked()) {
      // Some peers would wait for a last chunk and others not, so neither may reuse the connection.
      message.chunkedEncoding = message.shouldKeepAlive = false;
    }
    this.text += this.connectionLines();
    this.text += this.framingLine();
    if (this.hasTrailer && !message.chunkedEncoding) throw require('./failures').invalidTrailers();
    this.text += '\r\n';
  }
}

/**
 * @param {Message} message
 * @param {string} startLine
 * @param {Given | null} [given] headers to send instead of those that were set
 */
function renderHead(message, startLine, given) {
  const head = new Head(message, startLine);
  if (given) {
    forEachHeader(given, (name, value) => {
      message._checkField(name, value);
      head.add(name.toLowerCase(), name, value);
    });
  } else {
    message._fields?.forEach((field, key) => head.add(key, field[0], field[1]));
  }
  head.finish();
  return head;
}

module.exports = { forEachHeader, renderHead };
