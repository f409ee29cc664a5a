'use strict';

const { cloneWithTransfer, isSequence } = require('./clone');
const { cloneError } = require('./cloning');
const { links } = require('../lazy/lazy');
const { NodeEventTarget } = require('../web/emitter-target');
const { Event } = require('../web/event');
const { defineEventHandler } = require('../web/event-handler');
const { targets } = require('../web/event-target');
const { defineInterface, hiddenState, showFields } = require('../web/interface');
const { eventFor } = require('./message-event');

const loop = binding('messaging');
const errors = () => require('../errors/errors');

/** @typedef {{ data: unknown, ports: unknown[] } | 'close'} Message */

/** One end of a channel. Ports and BroadcastChannels are its faces. */
class Mailbox {
  /** @type {Message[]} */
  queue = [];
  /** @type {Mailbox | undefined} */
  peer = undefined;
  started = false;
  closed = false;
  handle = loop.open(() => this.#deliver());

  /** @param {import('../web/event-target').EventTarget} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** @param {Message} message */
  put(message) {
    if (this.closed) return;
    this.queue.push(message);
    if (this.started || message === 'close') loop.signal(this.handle);
  }

  start() {
    if (this.started) return;
    this.started = true;
    this.queue.forEach(() => loop.signal(this.handle));
  }

  #deliver() {
    if (!this.started && this.queue[0] !== 'close') return;
    const message = this.take();
    if (message) this.owner.dispatchEvent(eventFor(message));
  }

  take() {
    const message = this.queue.shift();
    if (message !== 'close') return message;
    this.close();
    return undefined;
  }

  /** @param {Mailbox} successor */
  moveTo(successor) {
    for (const message of this.queue) successor.put(message);
    successor.peer = this.peer;
    if (this.peer) this.peer.peer = successor;
    this.peer = undefined;
    this.close();
  }

  close() {
    if (this.closed) return;
    this.closed = true;
    this.queue = [];
    this.peer?.put('close');
    this.peer = undefined;
    loop.close(this.handle, () => this.owner.dispatchEvent(new Event('close')));
  }
}

/** @type {import('../web/interface').HiddenState<Mailbox>} */
const mailboxes = hiddenState('MessagePort');
const INTERNAL = Symbol('internal');

/** @param {unknown} argument a list, or options that have one */
function toTransferList(argument) {
  if (argument === undefined || argument === null) return [];
  if (isSequence(argument)) return [...argument];
  const isOptions = Object(argument) === argument;
  const { transfer = [] } = Object(argument);
  if (isOptions && isSequence(transfer)) return [...transfer];
  const message = `Optional ${isOptions ? 'options.transfer' : 'transferList'} argument must be an iterable`;
  throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

class MessagePort extends NodeEventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== INTERNAL) {
      throw errors().coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    }
    super();
    const mailbox = new Mailbox(this);
    mailboxes.attach(this, mailbox);
    let heard = false;
    targets.of(this).onChange = (type, count) => {
      if (type !== 'message' || heard === count > 0) return;
      heard = count > 0;
      (heard ? loop.ref : loop.unref)(mailbox.handle);
      if (heard) mailbox.start();
      else mailbox.started = false;
    };
  }

  /** @type {(value: unknown, transferList?: unknown) => void} */
  postMessage(value, transferList = undefined) {
    const mailbox = mailboxes.of(this);
    if (arguments.length === 0) {
      throw errors().coded(
        TypeError,
        'ERR_MISSING_ARGS',
        'Not enough arguments to MessagePort.postMessage',
      );
    }
    const transfer = toTransferList(transferList);
    if (transfer.includes(this)) throw cloneError('Transfer list contains source port');
    const message = cloneWithTransfer(value, transfer);
    mailbox.peer?.put(message);
  }

  start() {
    mailboxes.of(this).start();
  }

  /** @param {() => void} [onClose] */
  close(onClose) {
    if (typeof onClose === 'function') this.once('close', onClose);
    mailboxes.of(this).close();
  }

  ref() {
    loop.ref(mailboxes.of(this).handle);
  }

  unref() {
    loop.unref(mailboxes.of(this).handle);
  }

  hasRef() {
    const { closed, handle } = mailboxes.of(this);
    return !closed && loop.hasRef(handle);
  }
}
defineInterface(MessagePort);
defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');
showFields(MessagePort, (port) => ({ active: !mailboxes.of(port).closed, refed: port.hasRef() }));

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(INTERNAL);
    this.port2 = new MessagePort(INTERNAL);
    const [one, two] = [this.port1, this.port2].map(mailboxes.of);
    one.peer = two;
    two.peer = one;
  }
}

/**
 * @param {unknown} port
 * @returns {import('./clone').Transfer}
 */
function transferPort(port) {
  const from = mailboxes.of(port);
  if (from.closed) throw cloneError('MessagePort in transfer list is already detached');
  const copy = new MessagePort(INTERNAL);
  return { copy, commit: () => from.moveTo(mailboxes.of(copy)) };
}

/**
 * Takes a port's next message now, without an event.
 * @param {unknown} port
 */
function receiveMessageOnPort(port) {
  if (!mailboxes.has(port)) {
    throw errors().coded(
      TypeError,
      'ERR_INVALID_ARG_TYPE',
      'The "port" argument must be a MessagePort instance',
    );
  }
  const message = mailboxes.of(port).take();
  return message && { message: message.data };
}

links.ports = { isPort: mailboxes.has, transferPort };

module.exports = {
  Mailbox,
  MessageChannel,
  MessagePort,
  isPort: mailboxes.has,
  receiveMessageOnPort,
};
