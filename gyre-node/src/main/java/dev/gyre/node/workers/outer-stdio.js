'use strict';
// What a parent has of a worker's standard streams. The stream classes load only if one is asked for.

const pipes = () => require('./pipes');
const output = () => require('../process/output');

/** @typedef {'stdout' | 'stderr'} Name */

class Outputs {
  /** @type {Partial<Record<Name, import('./pipes').Receiver>>} */
  #streams = {};
  #captured;
  #hasEnded = false;

  /** @param {Record<Name, unknown>} captured those that do not go on to the parent's own */
  constructor(captured) {
    this.#captured = captured;
  }

  /** @param {Name} name */
  stream(name) {
    let stream = this.#streams[name];
    if (stream === undefined) {
      stream = this.#streams[name] = new (pipes().Receiver)();
      if (!this.#captured[name]) stream.on('data', (chunk) => process[name].write(chunk));
      if (this.#hasEnded) stream._take(null);
    }
    return stream;
  }

  /** @param {Name} name */
  #isRead(name) {
    return this.#captured[name] || name in this.#streams;
  }

  /**
   * @param {Name} name
   * @param {ArrayBuffer | null} bytes
   */
  take(name, bytes) {
    if (this.#isRead(name)) return this.stream(name)._take(bytes);
    if (bytes === null) return;
    const fd = name === 'stdout' ? 1 : 2;
    const text = output().streams[fd] ? undefined : binding('workers').asText(bytes);
    if (text === undefined) process[name].write(require('../buffer/buffer').Buffer.from(bytes));
    else output().write(fd, text);
  }

  /**
   * @param {Name} name
   * @param {() => void} tell
   */
  whenRoom(name, tell) {
    if (this.#captured[name]) this.stream(name)._whenRoom(tell);
    else process[name].write('', tell);
  }

  end() {
    this.#hasEnded = true;
    for (const stream of Object.values(this.#streams)) stream._take(null);
  }
}

module.exports = { Outputs };
