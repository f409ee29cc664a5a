'use strict';

const { links } = require('../lazy/lazy');
const { Event } = require('../web/event');
const { defineInterface, hiddenState } = require('../web/interface');

/** @typedef {{ data: unknown, origin: string, lastEventId: string, source: unknown, ports: readonly unknown[] }} Message */

/** @type {import('../web/interface').HiddenState<Message>} */
const messages = hiddenState('MessageEvent');

/** @param {unknown} value */
const isPort = (value) => links.ports?.isPort(value) === true;

/** @param {unknown} value */
const show = (value) => require('../inspect/inspect').inspect(value);

/**
 * @param {unknown} port
 * @param {string} member
 */
function checkPort(port, member) {
  if (isPort(port)) return port;
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${member} ("${show(port)}") to be an instance of MessagePort.`,
  );
}

/** @param {any} ports */
function checkPorts(ports) {
  if (typeof ports?.[Symbol.iterator] !== 'function') {
    throw new TypeError(
      `MessageEvent constructor: eventInitDict.ports (${show(ports)}) is not iterable.`,
    );
  }
  return [...ports].map((port, index) => checkPort(port, `ports[${index}]`));
}

/** What the constructor is given for a message that has arrived, which needs no checks. */
const ARRIVED = {};

class MessageEvent extends Event {
  /**
   * @param {string} type
   * @param {Partial<Message> & import('../web/event').EventOptions} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    if (init === ARRIVED) return;
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = init ?? {};
    messages.attach(this, {
      data,
      origin: `${origin}`,
      lastEventId: `${lastEventId}`,
      source: source === null ? null : checkPort(source, 'source'),
      ports: Object.freeze(checkPorts(ports)),
    });
  }

  get data() {
    return messages.of(this).data;
  }

  get origin() {
    return messages.of(this).origin;
  }

  get lastEventId() {
    return messages.of(this).lastEventId;
  }

  get source() {
    return messages.of(this).source;
  }

  get ports() {
    return messages.of(this).ports;
  }
}
defineInterface(MessageEvent);

/**
 * Returns a `message` event, or a `messageerror` one if the parcel cannot be opened.
 * @param {Token<'Parcel'>} parcel
 */
function eventFor(parcel) {
  let type = 'message';
  let values;
  try {
    values = require('./parcel').unpack(parcel);
  } catch (error) {
    [type, values] = ['messageerror', [error]];
  }
  const event = new MessageEvent(type, ARRIVED);
  const data = values.pop();
  const ports = Object.freeze(values.filter(isPort));
  messages.attach(event, { data, origin: '', lastEventId: '', source: null, ports });
  return event;
}

module.exports = { MessageEvent, eventFor };
