'use strict';

const { links } = require('../lazy/lazy');
const { NodeEventTarget } = require('../web/emitter-target');
const { Event } = require('../web/event');
const { defineEventHandler } = require('../web/event-handler');
const { targets } = require('../web/event-target');
const { defineInterface, hiddenState, showFields } = require('../web/interface');
const { cloneable } = require('./cloneable');
const { Mailbox, newEnd, twinOf } = require('./mailbox');
const { eventFor } = require('./message-event');
const { isSequence, pack, unpack } = require('./parcel');
const { cloneError } = require('./refusals');

const loop = binding('messaging');
const errors = () => require('../errors/errors');

/** @type {import('../web/interface').HiddenState<import('./mailbox').Mailbox>} */
const mailboxes = hiddenState('MessagePort');

/** @param {unknown} argument a list, or options that have one */
function toTransferList(argument) {
  if (argument === undefined || argument === null) return [];
  if (isSequence(argument)) return listOf(argument, 'transferList');
  if (Object(argument) !== argument) return listOf(argument, 'transferList');
  const { transfer = [] } = Object(argument);
  return listOf(transfer, 'options.transfer');
}

/**
 * @param {any} sequence
 * @param {string} name
 */
function listOf(sequence, name) {
  if (Array.isArray(sequence)) return [...sequence];
  const iterator = isSequence(sequence) ? Object(sequence[Symbol.iterator]()) : {};
  const list = [];
  for (let step; Object((step = iterator.next?.call?.(iterator))) === step; list.push(step.value)) {
    if (step.done) return list;
  }
  const message = `Optional ${name} argument must be an iterable`;
  throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {import('./mailbox').Mailbox} mailbox
 * @param {unknown} value
 * @param {unknown} transferList
 */
function post(mailbox, value, transferList) {
  const items = toTransferList(transferList);
  const ends = items.length === 0 ? [] : items.filter(mailboxes.has).map(mailboxes.of);
  if (ends.includes(mailbox)) throw cloneError('Transfer list contains source port');
  const parcel = pack(value, items);
  if (!ends.some(({ end }) => loop.areJoined(mailbox.end, end))) return mailbox.post(parcel);
  process.emitWarning(
    'The target port was posted to itself, and the communication channel was lost',
  );
  loop.discard(parcel);
}

/** @type {new () => Port} */
const MessagePort = /** @type {any} */ (
  function MessagePort() {
    throw errors().coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
  }
);

/** What a MessagePort is, under a constructor that Gyre can call. */
class Port extends NodeEventTarget {
  /**
   * @param {Token<'End'>} end
   * @param {boolean} [exitsQuietly]
   */
  constructor(end, exitsQuietly) {
    super();
    const mailbox = new Mailbox(end, {
      receive: (parcel) => void this.dispatchEvent(eventFor(parcel)),
      closed: () => this.dispatchEvent(new Event('close')),
      face: (made) => (mailboxes.attach(this, made), this),
      exitsQuietly,
    });
    let heard = false;
    targets.of(this).onChange = (type, count) => {
      if (type !== 'message' || heard === count > 0) return;
      heard = count > 0;
      mailbox.setRef(heard);
      if (heard) mailbox.start();
      else mailbox.stop();
    };
  }

  /** @type {(value: unknown, transferList?: unknown) => void} */
  postMessage(value, transferList = undefined) {
    const mailbox = mailboxes.of(this);
    if (arguments.length === 0) {
      const message = 'Not enough arguments to MessagePort.postMessage';
      throw errors().coded(TypeError, 'ERR_MISSING_ARGS', message);
    }
    post(mailbox, value, transferList);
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
    mailboxes.of(this).setRef(true);
  }

  unref() {
    mailboxes.of(this).setRef(false);
  }

  hasRef() {
    return mailboxes.of(this).hasRef();
  }
}
Object.setPrototypeOf(MessagePort, NodeEventTarget);
Object.assign(MessagePort, { prototype: Port.prototype }).prototype.constructor = MessagePort;
defineInterface(MessagePort);
defineEventHandler(Port.prototype, 'message');
defineEventHandler(Port.prototype, 'messageerror');
showFields(
  Port,
  (port) => ({ active: !mailboxes.of(port).closed, refed: port.hasRef() }),
  'EventTarget',
);

/** @this {{ port1: Port, port2: Port }} */
function MessageChannel() {
  if (new.target === undefined) {
    const message = 'Cannot call constructor without `new`';
    throw errors().coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const end = newEnd();
  this.port1 = new Port(end);
  this.port2 = new Port(twinOf(end));
}

/** @param {unknown} port an argument */
function mailboxOf(port) {
  if (mailboxes.has(port)) return mailboxes.of(port);
  const message = 'The "port" argument must be a MessagePort instance';
  throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * Takes the next message of a port or a BroadcastChannel now, without an event.
 * @param {unknown} port
 */
function receiveMessageOnPort(port) {
  const channels = mailboxes.has(port) ? undefined : require('./broadcast').channels;
  const parcel = (channels?.has(port) ? channels.of(port).mailbox : mailboxOf(port)).take();
  return parcel && { message: unpack(parcel).pop() };
}

cloneable('messaging/ports', {
  isMovable: mailboxes.has,
  move(port) {
    if (!mailboxes.has(port)) return undefined;
    const mailbox = mailboxes.of(port);
    if (mailbox.closed) throw cloneError('MessagePort in transfer list is already detached');
    return { data: mailbox.end, commit: () => mailbox.close('release') };
  },
  unpack: (end) => new Port(end),
});

links.ports = { isPort: mailboxes.has };

module.exports = {
  MessageChannel,
  MessagePort,
  Port,
  mailboxOf,
  mailboxes,
  post,
  receiveMessageOnPort,
};
