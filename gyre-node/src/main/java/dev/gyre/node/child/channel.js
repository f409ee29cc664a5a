'use strict';
// One end of the channel between a parent and its child. It gives its target, which is a
// ChildProcess or `process`, the members send, disconnect, connected and channel.

const { coded, invalidArgType, missingArgs, notBuilt } = require('../errors/errors');
const { validateObject } = require('../errors/validate');
const { Link } = require('../net/link');
const { formatNamed } = require('./formats');

/**
 * @typedef {(error: Error | null) => void} Sent
 * @typedef {{ data: string | Buffer, done: (error?: Error | null) => void }} Letter
 * @typedef {import('node:events').EventEmitter & Record<string, any>} Target
 */

/** `send` returns false while more bytes than this wait. */
const HIGH_WATER = 128 * 1024;

const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./s.test(message.cmd);

const closedError = () => coded(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');

/** What a program sees as `channel`. */
class Control {
  #link;
  #holds = 0;
  #isDecided = false;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  ref() {
    this.#isDecided = true;
    this.#link.ref();
  }

  unref() {
    this.#isDecided = true;
    this.#link.unref();
  }

  // Packages call these two, which count reasons to stay alive until ref or unref overrules them.

  refCounted() {
    if (++this.#holds === 1 && !this.#isDecided) this.#link.ref();
  }

  unrefCounted() {
    if (--this.#holds === 0 && !this.#isDecided) this.#link.unref();
  }

  get fd() {
    return this.#link.fd;
  }
}

class Channel {
  #target;
  #link;
  #format;
  #read;
  #onClosed;
  /** @type {Letter[]} */
  #outbox = [];
  #queuedBytes = 0;
  #isWriting = false;
  #isClosing = false;
  #isClosed = false;
  /**
   * Messages that came before anyone listened.
   * @type {unknown[][]}
   */
  #unheard = [];

  /**
   * @param {Target} target
   * @param {Token<'Connection'>} connection
   * @param {string | undefined} serialization
   * @param {(byPeer: boolean) => void} [onClosed]
   */
  constructor(target, connection, serialization, onClosed) {
    this.#target = target;
    this.#onClosed = onClosed;
    this.#format = formatNamed(serialization);
    this.#read = this.#format.newReader();
    this.link = this.#link = Link.over(connection);
    this.#link.owner = this;
    target.channel = new Control(this.#link);
    target.connected = true;
    target.send = (/** @type {any} */ message, /** @type {any[]} */ ...rest) =>
      this.#send(message, rest);
    target.disconnect = () => this.#disconnect();
    const alias = { get: () => target.channel, configurable: true };
    Object.defineProperty(target, '_channel', alias);
    target.on('newListener', (name) => {
      if (name === 'message' && this.#unheard.length > 0) process.nextTick(() => this.#catchUp());
    });
    this.#link.readStart();
  }

  /** @param {Buffer} bytes */
  _received(bytes) {
    for (const message of this.#read(bytes)) process.nextTick(() => this.#deliver(message));
  }

  _peerEnded() {
    this.#target.connected = false;
    this.#close();
  }

  _unrefTimer() {}

  /** A peer that dies with messages unread resets the channel, which is only one more way to end. */
  destroy() {
    this._peerEnded();
  }

  /** @param {unknown} message */
  #deliver(message) {
    if (isInternal(message)) this.#target.emit('internalMessage', message, undefined);
    else if (this.#unheard.push([message, undefined]) === 1) this.#catchUp();
  }

  #catchUp() {
    while (this.#unheard.length > 0 && this.#target.listenerCount('message') > 0) {
      this.#target.emit('message', .../** @type {unknown[]} */ (this.#unheard.shift()));
    }
  }

  /**
   * @param {unknown} message
   * @param {any[]} rest a handle, options and a callback, each of which may be left out
   */
  #send(message, rest) {
    const at = rest.slice(0, 3).findIndex((each) => typeof each === 'function');
    const [handle, options] = at < 0 ? rest : rest.slice(0, at);
    /** @type {Sent | undefined} */
    const callback = rest[at];
    if (options !== undefined) validateObject(options, 'options');
    /** @type {Letter['done']} */
    const done = (error) => {
      if (callback) process.nextTick(callback, error ?? null);
      else if (error && !options?.swallowErrors) {
        process.nextTick(() => this.#target.emit('error', error));
      }
    };
    if (!this.#target.connected) {
      done(closedError());
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw invalidArgType('message', SENDABLE, message);
    if (handle) {
      if (typeof handle === 'object' && '_handle' in handle) throw notBuilt('Sending a handle');
      throw coded(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    }
    const data = this.#format.encode(message);
    this.#outbox.push({ data, done });
    this.#queuedBytes += data.length;
    this.#flush();
    return this.#queuedBytes + this.#link.writeQueueSize < HIGH_WATER;
  }

  /** A link takes one write at a time, so those that wait go together. */
  #flush() {
    if (this.#isWriting) return;
    if (this.#outbox.length === 0) return void (this.#isClosing && this.#close());
    const letters = this.#outbox.splice(0);
    const pieces = letters.map(({ data }) => ({ chunk: data, encoding: 'utf8' }));
    let isAtOnce = true;
    this.#isWriting = true;
    this.#queuedBytes = 0;
    this.#link.write(pieces, '', (error) => {
      this.#isWriting = false;
      // As in Node, only a write that fails at once is an error of the sender's.
      for (const { done } of letters) done(isAtOnce ? error : undefined);
      this.#flush();
    });
    isAtOnce = false;
  }

  #disconnect() {
    if (!this.#target.connected) {
      const message = 'IPC channel is already disconnected';
      return void this.#target.emit('error', coded(Error, 'ERR_IPC_DISCONNECTED', message));
    }
    this.#target.connected = false;
    this.#target.channel = null;
    this.#isClosing = true;
    this.#flush();
  }

  #close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#target.channel = null;
    process.nextTick(() => {
      this.#link.close();
      this.#target.emit('disconnect');
      this.#onClosed?.(!this.#isClosing);
    });
  }
}

module.exports = { Channel };
