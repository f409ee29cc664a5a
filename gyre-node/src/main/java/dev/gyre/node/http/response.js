'use strict';

const { channel } = require('../diagnostics/diagnostics_channel');
const { callable } = require('../net/callable');
const { validateObject } = require('../errors/validate');
const { forEachHeader } = require('./head');
const { OutgoingMessage } = require('./outgoing');
const { STATUS_CODES } = require('./status');
const { charsetOf, lists } = require('./syntax');

const failures = () => require('./failures');

/**
 * @typedef {import('./outbox').Done} Done
 * @typedef {import('./head').Given} Given
 */

const created = channel('http.server.response.created');

/** @this {HttpSocket} */
function closeResponse() {
  this._httpMessage?._emitClose();
}

/** @param {unknown} link */
function validateLink(link) {
  if (
    typeof link === 'string' &&
    /^<[^>\r\n]*>(\s*;\s*[^;"\s=]+(=("[^;"]*"|[^;"\s]*))?)*$/.test(link)
  )
    return;
  const reason = 'must be an array or string of format "</styles.css>; rel=preload; as=style"';
  throw require('../errors/errors').invalidArgValue('hints', link, reason);
}

/**
 * Lets the headers given to writeHead replace those that were set.
 * @param {ServerResponse} response
 * @param {Given} headers
 */
function mergeHeaders(response, headers) {
  if (Array.isArray(headers)) {
    forEachHeader(headers, (name) => response.removeHeader(name));
    forEachHeader(headers, (name, value) => name && response.appendHeader(name, value));
  } else {
    forEachHeader(headers, (name, value) => name && response.setHeader(name, value));
  }
}

class ServerResponse extends OutgoingMessage {
  _expect_continue = false;
  _sent100 = false;

  /**
   * @param {import('./reader').Message} req
   * @param {ConstructorParameters<typeof OutgoingMessage>[0]} [options]
   */
  constructor(req, options) {
    super(options);
    this.req = req;
    this.sendDate = true;
    this._hasBody = req.method !== 'HEAD';
    if (req.httpVersionMajor === 0 || req.httpVersionMinor === 0) {
      this.useChunkedEncodingByDefault = lists(req.headers.te, 'chunked');
      this.shouldKeepAlive = false;
    }
    if (created.hasSubscribers) created.publish({ request: req, response: this });
  }

  /** @param {HttpSocket} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw failures().socketAssigned();
    socket.on('close', closeResponse);
    this._takeTurn(socket);
  }

  /** @param {HttpSocket} socket */
  detachSocket(socket) {
    socket.off('close', closeResponse);
    this._endTurn(socket);
  }

  // A server calls these two directly: it has one 'close' listener for all of a socket's responses.

  /** @param {HttpSocket} socket */
  _takeTurn(socket) {
    socket._httpMessage = this;
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  }

  /** @param {HttpSocket} socket */
  _endTurn(socket) {
    socket._httpMessage = null;
    this.socket = null;
  }

  /** @param {Done} [callback] */
  writeContinue(callback) {
    this._sent100 = true;
    this._writeRaw('HTTP/1.1 100 Continue\r\n\r\n', 'latin1', callback);
  }

  /** @param {Done} [callback] */
  writeProcessing(callback) {
    this._writeRaw('HTTP/1.1 102 Processing\r\n\r\n', 'latin1', callback);
  }

  /**
   * @param {Record<string, string | string[]>} hints
   * @param {Done} [callback]
   */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    if (links.length === 0) return;
    links.forEach(validateLink);
    let head = 'HTTP/1.1 103 Early Hints\r\n';
    for (const [name, value] of Object.entries({ Link: links.join(', '), ...others })) {
      this._checkField(name, value);
      head += `${name}: ${value}\r\n`;
    }
    this._writeRaw(`${head}\r\n`, 'latin1', callback);
  }

  _implicitHeader() {
    this.writeHead(/** @type {number} */ (this.statusCode));
  }

  _mayBeChunked() {
    return this.statusCode !== 204 && this.statusCode !== 304;
  }

  /**
   * @param {number} statusCode
   * @param {string | Given} [reason]
   * @param {Given} [given]
   */
  writeHead(statusCode, reason, given) {
    if (this._header) throw failures().headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) throw failures().invalidStatus(statusCode);
    const headers = typeof reason === 'string' ? given : (given ?? reason);
    if (typeof reason === 'string') this.statusMessage = reason;
    else this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
    this.statusCode = status;
    if (headers && this._fields) mergeHeaders(this, headers);

    const charset = charsetOf(this.statusMessage);
    if (charset === 'invalid') throw failures().invalidCharacter('statusMessage');
    if (charset !== 'ascii') this._asciiOnly = false;
    if (status < 200 || !this._mayBeChunked()) this._hasBody = false;
    // The client may or may not send the body that was never asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(
      `HTTP/1.1 ${status} ${this.statusMessage}\r\n`,
      this._fields ? null : headers,
    );
    return this;
  }
}

// On the prototype, so that frameworks can tell a default from a choice.
ServerResponse.prototype.statusCode = 200;
/** @type {string | undefined} */
ServerResponse.prototype.statusMessage = undefined;
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { ServerResponse: callable(ServerResponse) };
