'use strict';
// readable.pipe(): the listeners that join a source to one of its targets.

const process = require('../process/process');
const { streams } = require('../process/output');
const { fail } = require('./life');

/** @type {(emitter: AnyStream, listener: AnyFunction) => void} */
function listenFirstForErrors(emitter, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener('error', listener);
  else if (!emitter._events?.error) emitter.on('error', listener);
  else emitter._events.error = [listener, emitter._events.error].flat();
}

/** @type {(source: AnyStream, target: AnyStream, options?: StreamOptions) => void} */
function pipe(source, target, options) {
  const outlet = source._readableState;
  let isJoined = true;
  let hasBeenFull = false;

  function holdBack() {
    const full = outlet.awaitDrainWriters;
    if (isJoined) {
      if (outlet.pipes.length === 1 && outlet.pipes[0] === target)
        outlet.awaitDrainWriters = target;
      else if (outlet.pipes.includes(target)) full.add(target);
      source.pause();
    }
    if (!hasBeenFull) target.on('drain', drained);
    hasBeenFull = true;
  }

  function drained() {
    const full = outlet.awaitDrainWriters;
    if (full === target) outlet.awaitDrainWriters = null;
    else if (full instanceof Set ? (full.delete(target), full.size > 0) : full) return;
    if (outlet.dataListening) source.resume();
  }

  /** @param {unknown} chunk */
  function forward(chunk) {
    try {
      if (target.write(chunk) === false) holdBack();
    } catch (error) {
      target.destroy(error);
    }
  }

  /** @param {unknown} error */
  function failed(error) {
    part();
    target.removeListener('error', failed);
    if (target.listenerCount('error') > 0) return;
    // This listener must not count as having handled it.
    const side = target._writableState || target._readableState;
    if (side?.life && !side.errorEmitted) fail(target, error);
    else target.emit('error', error);
  }

  const part = () => void source.unpipe(target);
  const closed = () => (target.removeListener('finish', finished), part());
  const finished = () => (target.removeListener('close', closed), part());
  const endsTarget = options?.end !== false && target !== streams[1] && target !== streams[2];
  const atEnd = endsTarget ? () => void target.end() : part;

  /** @type {(from: AnyStream, ticket?: { hasUnpiped: boolean }) => void} */
  function unpiped(from, ticket) {
    // Of two pipes between the same streams, one unpipe() undoes one.
    if (from !== source || ticket?.hasUnpiped !== false) return;
    ticket.hasUnpiped = true;
    target.removeListener('close', closed);
    target.removeListener('finish', finished);
    target.removeListener('drain', drained);
    target.removeListener('error', failed);
    target.removeListener('unpipe', unpiped);
    source.removeListener('end', atEnd);
    source.removeListener('data', forward);
    isJoined = false;
    // Its 'drain' would no longer be heard, and the other targets would wait for ever.
    if (hasBeenFull && outlet.awaitDrainWriters && target._writableState?.needDrain !== false)
      drained();
  }

  const full = outlet.awaitDrainWriters;
  if (outlet.pipes.push(target) === 2 && !(full instanceof Set)) {
    outlet.awaitDrainWriters = new Set(full ? [full] : []);
  }
  if (outlet.endEmitted) process.nextTick(atEnd);
  else source.once('end', atEnd);
  target.on('unpipe', unpiped);
  source.on('data', forward);
  listenFirstForErrors(target, failed);
  target.once('close', closed);
  target.once('finish', finished);
  target.emit('pipe', source);
  if (target.writableNeedDrain === true) holdBack();
  else if (!outlet.flowing) source.resume();
}

/** @type {(source: AnyStream, target?: AnyStream) => void} */
function unpipe(source, target) {
  const outlet = source._readableState;
  const at = outlet.pipes.indexOf(target);
  if (target && at < 0) return;
  const parted = target ? outlet.pipes.splice(at, 1) : outlet.pipes;
  if (!target) outlet.pipes = [];
  if (outlet.pipes.length === 0) source.pause();
  for (const each of parted) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { listenFirstForErrors, pipe, unpipe };
