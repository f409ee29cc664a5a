'use strict';

const { invalidArgType } = require('../errors/errors');
const { addAbortListener } = require('../events/helpers');
const { aborted } = require('./errors');
const { finished, notAStream } = require('./finished');
const { isNodeStream, isWebStream } = require('./probe');

/** @type {(signal: AbortSignal, stream: any) => any} */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) {
    throw invalidArgType('signal', 'AbortSignal', signal);
  }
  if (!isNodeStream(stream) && !isWebStream(stream)) throw notAStream(stream);
  const method = isNodeStream(stream)
    ? 'destroy'
    : Symbol.for('nodejs.webstream.controllerErrorFunction');
  const abort = () => void stream[method](aborted(signal));
  if (signal.aborted) abort();
  else finished(stream, addAbortListener(signal, abort)[Symbol.dispose]);
  return stream;
}

module.exports = { addAbortSignal };
