'use strict';
// Questions about any stream: Gyre's, a package's, an HTTP message, or the web's. Where a question
// does not apply to a value, its answer is null.

const process = require('../process/process');

/** @typedef {(value: any) => boolean} Test */
/** @typedef {(value: any) => boolean | null} Question */

/** @type {(value: any, ...names: string[]) => boolean} */
const has = (value, ...names) => names.every((name) => typeof value?.[name] === 'function');

/** What a web stream says of itself. @type {(value: any, what: string) => any} */
const claim = (value, what) => value?.[Symbol.for(`nodejs.stream.${what}`)] ?? undefined;

/** @type {Test} */
const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) ||
  (has(value, 'on') && (has(value, 'write') || has(value, 'pipe')));

/** @type {Test} */
const hasOutlet = (value) =>
  has(value, 'pipe', 'on') &&
  (!value._writableState ||
    Boolean(value._readableState && value._readableState.readable !== false));

/** @type {Test} */
const hasInlet = (value) =>
  has(value, 'write', 'on') && (!value._readableState || value._writableState?.writable !== false);

/** @type {Test} */
const isDuplex = (value) => has(value, 'on', 'write', 'pipe') && Boolean(value._readableState);

/** @type {Test} */
const isWebReadable = (value) =>
  has(value, 'getReader', 'pipeThrough', 'cancel') && !isNodeStream(value);

/** @type {Test} */
const isWebWritable = (value) => has(value, 'getWriter', 'abort') && !isNodeStream(value);

/** @type {Test} */
const isWebPair = (value) =>
  typeof value?.readable === 'object' && typeof value.writable === 'object' && !isNodeStream(value);

/** @type {Test} */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);

/** @type {Test} */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';

/** @type {Test} */
const isIterable = (value) =>
  isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';

/** @type {Test} */
const isClientRequest = (value) => has(value, 'setHeader', 'abort');

/** Either kind of HTTP message that is being sent. @type {Test} */
const isOutgoing = (value) => typeof value._closed === 'boolean' && has(value, 'setHeader');

/** @type {Test} */
const isIncoming = (value) =>
  typeof value._consuming === 'boolean' && typeof value._dumped === 'boolean';

const DISCARDED = Symbol.for('nodejs.stream.destroyed');

/** @type {Question} */
function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  const side = stream._writableState || stream._readableState;
  return Boolean(stream.destroyed || stream[DISCARDED] || side?.destroyed);
}

/**
 * @param {any} stream
 * @param {boolean} [loosely] whether it is enough that nothing is left to read
 */
function hasEnded(stream, loosely) {
  const outlet = stream._readableState;
  if (!hasOutlet(stream)) return null;
  if (outlet?.errored) return false;
  if (typeof outlet?.endEmitted !== 'boolean') return null;
  return outlet.endEmitted || (loosely === true && outlet.ended === true && outlet.length === 0);
}

/**
 * @param {any} stream
 * @param {boolean} [loosely] whether it is enough that nothing is left to write
 */
function hasFinished(stream, loosely) {
  const inlet = stream._writableState;
  if (!hasInlet(stream)) return null;
  if (stream.writableFinished === true) return true;
  if (inlet?.errored) return false;
  if (typeof inlet?.finished !== 'boolean') return null;
  return inlet.finished || (loosely === true && inlet.ended === true && inlet.length === 0);
}

/** @type {Question} */
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return claim(stream, 'readable') ?? null;
  return stream.readable && !isDestroyed(stream) && hasOutlet(stream) && !hasEnded(stream);
}

/** @type {Question} */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return claim(stream, 'writable') ?? null;
  const inlet = stream._writableState;
  const isEnded = stream.writableEnded === true || (inlet?.ended === true && !inlet.errored);
  return stream.writable && !isDestroyed(stream) && hasInlet(stream) && !isEnded;
}

/** @type {Test} */
const isDisturbed = (stream) =>
  Boolean(claim(stream, 'disturbed') ?? (stream?.readableDidRead || stream?.readableAborted));

/** @type {Test} */
const isErrored = (stream) =>
  Boolean(
    claim(stream, 'errored') ?? (stream?._readableState ?? stream?._writableState)?.errorEmitted,
  );

/**
 * Destroys a stream in whatever way it has. One that was still open gets an AbortError.
 * @type {(stream: any, error?: any) => void}
 */
function discard(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  if (!error && isDestroyed(stream) !== null && (isReadable(stream) || isWritable(stream))) {
    error = require('./errors').aborted();
  }
  if (isIncoming(stream) && stream.req?.upgradeOrConnect === undefined) {
    // The server still needs the socket, for its response.
    stream.socket = null;
    stream.destroy(error);
  } else if (isClientRequest(stream)) stream.abort();
  else if (isClientRequest(stream.req)) stream.req.abort();
  else if (has(stream, 'destroy')) stream.destroy(error);
  else if (has(stream, 'close')) stream.close();
  else if (!error) process.nextTick(() => stream.emit('close'));
  else {
    process.nextTick(() => {
      stream.emit('error', error);
      process.nextTick(() => stream.emit('close'));
    });
  }
  if (!stream.destroyed) stream[DISCARDED] = true;
}

module.exports = {
  discard,
  hasEnded,
  hasFinished,
  hasInlet,
  hasOutlet,
  isAsyncIterable,
  isClientRequest,
  isDestroyed,
  isDisturbed,
  isDuplex,
  isErrored,
  isIterable,
  isNodeStream,
  isOutgoing,
  isReadable,
  isWebPair,
  isWebReadable,
  isWebStream,
  isWebWritable,
  isWritable,
};
