'use strict';

const { StringDecoder } = require('../text/string_decoder');
const timers = require('../timers/timers');
const { ESC, isUnfinished, keyOf } = require('./keys');

/** @typedef {{ escapeCodeTimeout?: number, isCompletionEnabled?: boolean }} Reader */

/** Cuts a terminal's input into the sequences of single keys. */
class KeyCutter {
  #utf8 = new StringDecoder('utf8');
  #pending = '';
  /** @type {ReturnType<typeof timers.setTimeout> | undefined} */
  #pause;
  #patience;
  #reader;
  #deliver;

  /**
   * @param {Reader} reader
   * @param {(sequence: string) => void} deliver
   */
  constructor(reader, deliver) {
    this.#patience = reader.escapeCodeTimeout ?? 500;
    this.#reader = reader;
    this.#deliver = deliver;
  }

  /** @param {string | Buffer} input */
  feed(input) {
    const characters = [...this.#utf8.write(input)];
    let left = characters.length;
    if (left === 0) return;
    timers.clearTimeout(this.#pause);
    for (const character of characters) {
      // Keys that come together were pasted, so a tab among them is text.
      this.#reader.isCompletionEnabled = --left === 0;
      this.#pending += character;
      if (!isUnfinished(this.#pending)) this.#cut();
    }
    // Only a pause tells the Escape key from the start of a sequence.
    if (this.#pending.endsWith(ESC)) {
      this.#pause = timers.setTimeout(() => this.#cut(), this.#patience);
    }
  }

  #cut() {
    const sequence = this.#pending;
    this.#pending = '';
    this.#deliver(sequence);
  }
}

/** @type {WeakMap<object, KeyCutter>} */
const cutters = new WeakMap();

/**
 * Makes a stream emit 'keypress' for its data. It reads the stream only while someone listens.
 * @param {NodeJS.ReadableStream} stream
 * @param {Reader} [reader]
 */
function emitKeypressEvents(stream, reader = {}) {
  if (cutters.has(stream)) return;
  const cutter = new KeyCutter(reader, (sequence) => {
    stream.emit('keypress', sequence[0] === ESC ? undefined : sequence, keyOf(sequence));
  });
  cutters.set(stream, cutter);

  const isWanted = () => stream.listenerCount('keypress') > 0;
  /** @type {Record<string, AnyFunction>} The stream has one of these listeners at a time. */
  const hooks = {
    data: (input) => (isWanted() ? cutter.feed(input) : swap('data', 'newListener')),
    newListener: (name) => (name === 'keypress' ? swap('newListener', 'data') : undefined),
  };
  /** @type {(from: string, to: string) => void} */
  const swap = (from, to) => {
    stream.removeListener(from, hooks[from]);
    stream.on(to, hooks[to]);
  };
  const first = isWanted() ? 'data' : 'newListener';
  stream.on(first, hooks[first]);
}

module.exports = { emitKeypressEvents };
