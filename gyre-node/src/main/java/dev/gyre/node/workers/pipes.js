'use strict';
// A standard stream between a worker and its parent. The chunks are messages, with the stream's name
// as their label. After each window the writer asks for room, and waits until it is told of some.

const { Buffer } = require('../buffer/buffer');
const { Readable, Writable } = require('../stream/stream');

const WINDOW = 1 << 20;

/** @typedef {import('../messaging/mailbox').Mailbox} Mailbox */

class Sender extends Writable {
  #mailbox;
  #name;
  #hold;
  #room = WINDOW;
  /** @type {(() => void) | undefined} */
  #waiting;

  /**
   * @param {Mailbox} mailbox
   * @param {string} name
   * @param {(isWaiting: boolean) => void} hold keeps the loop alive, or lets it go
   */
  constructor(mailbox, name, hold) {
    super();
    this.#mailbox = mailbox;
    this.#name = name;
    this.#hold = hold;
  }

  /** @type {(chunk: Uint8Array, encoding: string, done: () => void) => void} */
  _write(chunk, _, done) {
    this.#mailbox.say(this.#name, new Uint8Array(chunk).buffer);
    if ((this.#room -= chunk.length) > 0) return done();
    this.#waiting = done;
    this.#hold(true);
    this.#mailbox.say('full', this.#name);
  }

  /** @param {() => void} done */
  _final(done) {
    this.#mailbox.say(this.#name, null);
    done();
  }

  _makeRoom(room = WINDOW) {
    const done = this.#waiting;
    this.#waiting = undefined;
    this.#room = room;
    if (done) this.#hold(false);
    done?.();
  }
}

class Receiver extends Readable {
  #onRead;
  /** @type {(() => void) | undefined} */
  #onRoom;
  #hasRoom = true;
  #hasEnded = false;

  /** @param {() => void} [onRead] */
  constructor(onRead) {
    super();
    this.#onRead = onRead;
  }

  /** @param {ArrayBuffer | null} bytes */
  _take(bytes) {
    if (this.#hasEnded) return;
    this.#hasEnded = bytes === null;
    this.#hasRoom = this.push(bytes && Buffer.from(bytes));
  }

  /** @param {() => void} tell */
  _whenRoom(tell) {
    if (this.#hasRoom || this.destroyed) tell();
    else this.#onRoom = tell;
  }

  _read() {
    const tell = this.#onRoom;
    this.#onRoom = undefined;
    this.#hasRoom = true;
    if (!this.#hasEnded) this.#onRead?.();
    tell?.();
  }

  /** @type {(error: Error | null, done: (error: Error | null) => void) => void} */
  _destroy(error, done) {
    this.#onRoom?.();
    done(error);
  }
}

module.exports = { Receiver, Sender };
