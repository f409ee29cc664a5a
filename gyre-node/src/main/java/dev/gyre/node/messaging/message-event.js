'use strict';

const { links } = require('../lazy/lazy');
const { Event } = require('../web/event');
const { defineInterface, hiddenState } = require('../web/interface');

/** @typedef {{ data: unknown, origin: string, lastEventId: string, source: unknown, ports: readonly unknown[] }} Message */

/** @type {import('../web/interface').HiddenState<Message>} */
const messages = hiddenState('MessageEvent');

/** @param {unknown} port */
function checkPort(port) {
  if (links.ports?.isPort(port)) return port;
  throw require('../errors/errors').invalidArgType('port', 'MessagePort', port);
}

class MessageEvent extends Event {
  /**
   * @param {string} type
   * @param {Partial<Message> & import('../web/event').EventOptions} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = init ?? {};
    messages.attach(this, {
      data,
      origin: `${origin}`,
      lastEventId: `${lastEventId}`,
      source: source === null ? null : checkPort(source),
      ports: Object.freeze([...ports].map(checkPort)),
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
 * Unlike the constructor, this keeps data that is undefined.
 * @param {{ data: unknown, ports: unknown[] }} message
 */
function eventFor({ data, ports }) {
  const event = new MessageEvent('message', { ports });
  messages.of(event).data = data;
  return event;
}

module.exports = { MessageEvent, eventFor };
