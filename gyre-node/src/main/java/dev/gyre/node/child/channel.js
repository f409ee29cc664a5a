'use strict';
// One end of the channel between a parent and its child. It gives its target, which is a
// ChildProcess or `process`, the members send, disconnect, connected and channel.

const { coded, invalidArgType, missingArgs } = require('../errors/errors');
const { validateObject } = require('../errors/validate');
const { Link } = require('../net/link');
const { Control } = require('./control');
const { formatNamed } = require('./formats');

/**
 * @typedef {(error: Error | null) => void} Sent
 * @typedef {import('./handles').Parcel} Parcel
 * @typedef {{ data: string | Buffer, parcel?: Parcel, done: (error?: Error | null) => void }} Letter
 * @typedef {import('node:events').EventEmitter & Record<string, any>} Target
 */

/** `send` returns false while more bytes than this wait. */
const HIGH_WATER = 128 * 1024;

const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./s.test(message.cmd);

const closedError = () => coded(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed');

class Channel {
  #target;
  #link;
  #format;
  #read;
  #onClosed;
  #passage;
  /** @type {InstanceType<typeof import('./handles').Handles> | undefined} */
  #handlesIfAny;
  /**
   * What the peer has yet to acknowledge. Nothing follows it until then.
   * @type {Parcel | undefined}
   */
  #underWay;
  /** @type {Letter[]} */
  #outbox = [];
  /** @type {Letter[]} */
  #answers = [];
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
   * @param {{ connection: Token<'Connection'>, passage?: Token<'Passage'> }} end
   * @param {string | undefined} serialization
   * @param {(byPeer: boolean) => void} [onClosed]
   */
  constructor(target, { connection, passage }, serialization, onClosed) {
    this.#target = target;
    this.#onClosed = onClosed;
    this.#passage = passage;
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

  get #handles() {
    /** @param {object} message */
    const tell = (message) => void this.#send(message, [() => {}]);
    return (this.#handlesIfAny ??= new (require('./handles').Handles)(this.#passage, tell));
  }

  /**
   * @param {any} message
   * @param {unknown} [handle]
   */
  #deliver(message, handle) {
    if (!isInternal(message)) {
      this.#unheard.push([message, handle]);
      return this.#catchUp();
    }
    if (message.cmd === 'NODE_HANDLE') this.#unpack(message);
    else if (/^NODE_HANDLE_N?ACK$/.test(message.cmd)) this.#acknowledged(message.cmd);
    else if (message.cmd.startsWith('NODE_SOCKET_')) this.#handles.hear(message);
    this.#target.emit('internalMessage', message, handle);
  }

  /** @param {Record<string, any>} envelope */
  #unpack(envelope) {
    const handle = this.#handles.unpack(envelope);
    // The answer overtakes what waits, or two ends that each sent a handle would wait for ever.
    const data = this.#format.encode({ cmd: handle ? 'NODE_HANDLE_ACK' : 'NODE_HANDLE_NACK' });
    this.#answers.push({ data, done() {} });
    this.#flush();
    if (handle) this.#deliver(envelope.msg, handle);
  }

  /** @param {string} answer */
  #acknowledged(answer) {
    if (answer === 'NODE_HANDLE_NACK') {
      const text = 'Handle did not reach the receiving process correctly';
      process.emitWarning(text, 'SentHandleNotReceivedWarning');
    }
    this.#underWay?.release();
    this.#underWay = undefined;
    this.#target.channel?.unrefCounted();
    this.#flush();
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
    const parcel = handle && this.#handles.pack(message, handle, Boolean(options?.keepOpen));
    const data = this.#format.encode(parcel ? parcel.envelope : message);
    const isHeldBack = this.#underWay !== undefined;
    this.#outbox.push({ data, parcel, done });
    this.#queuedBytes += data.length;
    this.#flush();
    if (isHeldBack) return this.#outbox.length === 1;
    return this.#queuedBytes + this.#link.writeQueueSize < HIGH_WATER;
  }

  /** Takes what may be written together. A descriptor goes alone, with the first of its bytes. */
  #nextLetters() {
    if (this.#answers.length > 0 || this.#underWay) return this.#answers.splice(0);
    const at = this.#outbox.findIndex(({ parcel }) => parcel);
    const letters = this.#outbox.splice(0, at < 0 ? Infinity : at || 1);
    for (const { data } of letters) this.#queuedBytes -= data.length;
    this.#underWay = letters[0]?.parcel;
    if (this.#underWay) {
      this.#underWay.attach();
      this.#target.channel?.refCounted();
    }
    return letters;
  }

  /** A link takes one write at a time. */
  #flush() {
    if (this.#isWriting || this.#isClosed) return;
    const letters = this.#nextLetters();
    if (letters.length === 0) return void (this.#isClosing && !this.#underWay && this.#close());
    const pieces = letters.map(({ data }) => ({ chunk: data, encoding: 'utf8' }));
    let isAtOnce = true;
    this.#isWriting = true;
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
      this.#underWay?.release();
      for (const { parcel, done } of this.#outbox.splice(0)) {
        parcel?.release();
        done(parcel && closedError());
      }
      this.#handlesIfAny?.close();
      this.#target.emit('disconnect');
      this.#onClosed?.(!this.#isClosing);
    });
  }
}

module.exports = { Channel };
