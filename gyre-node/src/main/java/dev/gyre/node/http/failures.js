'use strict';
// The errors of `http`. Load it only when one has happened.

const { coded } = require('../errors/errors');
const { connectionReset } = require('../net/failures');

/**
 * @param {string} code
 * @param {string} reason
 * @param {number} bytesParsed
 * @param {Buffer} rawPacket
 */
const parseError = (code, reason, bytesParsed, rawPacket) =>
  Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed, code, reason, rawPacket });

/**
 * @param {string} where
 * @param {string} [field]
 */
function invalidCharacter(where, field) {
  const subject = field === undefined ? where : `${where} ["${field}"]`;
  return coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${subject}`);
}

/**
 * @param {string} label
 * @param {unknown} text
 */
function invalidToken(label, text) {
  const message = `${label} must be a valid HTTP token ["${show(text)}"]`;
  return coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', message);
}

/** @param {unknown} value */
const show = (value) =>
  typeof value === 'string' ? value : require('../inspect/inspect').format('%s', value);

/** @param {string} name */
function undefinedValue(name) {
  const message = `Invalid value "undefined" for header "${name}"`;
  return coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
}

/** @param {string} verb */
function headersSent(verb) {
  const message = `Cannot ${verb} headers after they are sent to the client`;
  return coded(Error, 'ERR_HTTP_HEADERS_SENT', message);
}

/** @param {unknown} status */
const invalidStatus = (status) =>
  coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${show(status)}`);

/**
 * @param {number} written
 * @param {number} declared
 */
function lengthMismatch(written, declared) {
  const message = `Response body's content-length of ${written} byte(s) does not match the content-length of ${declared} byte(s) set in header`;
  return coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', message);
}

/**
 * @param {string} protocol
 * @param {string} expected
 */
function invalidProtocol(protocol, expected) {
  const message = `Protocol "${protocol}" not supported. Expected "${expected}"`;
  return coded(TypeError, 'ERR_INVALID_PROTOCOL', message);
}

/**
 * @param {string} code
 * @param {string} message
 * @param {ErrorConstructor} [Type]
 */
const fixed =
  (code, message, Type = Error) =>
  () =>
    coded(Type, code, message);

module.exports = {
  aborted: () => connectionReset('aborted'),
  alreadyFinished: fixed(
    'ERR_STREAM_ALREADY_FINISHED',
    'Cannot call end after a stream was finished',
  ),
  bodyNotAllowed: fixed(
    'ERR_HTTP_BODY_NOT_ALLOWED',
    'Adding content for this request method or response status is not allowed.',
  ),
  cannotPipe: fixed('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  destroyed: fixed('ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'),
  hangUp: () => connectionReset('socket hang up'),
  headersSent,
  invalidCharacter,
  invalidProtocol,
  invalidStatus,
  invalidToken,
  invalidTrailers: fixed(
    'ERR_HTTP_TRAILER_INVALID',
    'Trailers are invalid with this transfer encoding',
  ),
  lengthMismatch,
  noImplicitHeader: fixed(
    'ERR_METHOD_NOT_IMPLEMENTED',
    'The _implicitHeader() method is not implemented',
  ),
  nullChunk: fixed('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError),
  parseError,
  requestTimeout: fixed('ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'),
  socketAssigned: fixed(
    'ERR_HTTP_SOCKET_ASSIGNED',
    'ServerResponse has an already assigned socket',
  ),
  socketEncoding: fixed(
    'ERR_HTTP_SOCKET_ENCODING',
    'Changing the socket encoding is not allowed per RFC7230 Section 3.',
  ),
  undefinedValue,
  unescapedPath: fixed(
    'ERR_UNESCAPED_CHARACTERS',
    'Request path contains unescaped characters',
    TypeError,
  ),
  writeAfterEnd: fixed('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
