'use strict';

const { StringDecoder } = require('../../string_decoder');
const timers = require('../../timers');
const { ESC, isUnfinished, keyOf } = require('./keys');

/** @type {WeakSet<object>} */
const decoded = new WeakSet();

/**
 * Makes a stream emit 'keypress' for its data. It reads the stream only while someone listens.
 * @param {NodeJS.ReadableStream} stream
 * @param {{ escapeCodeTimeout?: number, isCompletionEnabled?: boolean }} [reader]
 */
function emitKeypressEvents(stream, reader = {}) {
  if (decoded.has(stream)) return;
  decoded.add(stream);
  const decoder = new StringDecoder('utf8');
  const patience = reader.escapeCodeTimeout ?? 500;
  let pending = '';
  /** @type {ReturnType<typeof timers.setTimeout> | undefined} */
  let timer;

  function press() {
    const sequence = pending;
    pending = '';
    stream.emit('keypress', sequence[0] === ESC ? undefined : sequence, keyOf(sequence));
  }

  /** @param {string | Buffer} data */
  function onData(data) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onListener);
      return;
    }
    const characters = [...decoder.write(data)];
    if (characters.length === 0) return;
    timers.clearTimeout(timer);
    characters.forEach((character, index) => {
      // Keys that come together were pasted, so a tab among them is text.
      reader.isCompletionEnabled = index === characters.length - 1;
      pending += character;
      if (!isUnfinished(pending)) press();
    });
    // Only a pause tells the Escape key from the start of a sequence.
    if (pending.endsWith(ESC)) timer = timers.setTimeout(press, patience);
  }

  /** @param {string | symbol} event */
  function onListener(event) {
    if (event !== 'keypress') return;
    stream.on('data', onData);
    stream.removeListener('newListener', onListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onListener);
}

module.exports = { emitKeypressEvents };
