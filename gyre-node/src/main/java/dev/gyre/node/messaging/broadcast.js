'use strict';

const { defineEventHandler } = require('../web/event-handler');
const { EventTarget } = require('../web/event-target');
const { defineInterface, hiddenState, requireArguments } = require('../web/interface');
const { Mailbox } = require('./mailbox');
const { eventFor } = require('./message-event');
const { pack } = require('./parcel');

const loop = binding('messaging');

/** @type {import('../web/interface').HiddenState<{ name: string, mailbox: import('./mailbox').Mailbox }>} */
const channels = hiddenState('BroadcastChannel');

class BroadcastChannel extends EventTarget {
  /** @param {string} given */
  constructor(given) {
    requireArguments(arguments.length, 'name');
    super();
    const name = `${given}`;
    const mailbox = new Mailbox(loop.tuneIn(name), {
      receive: (parcel) => void (mailbox.closed || this.dispatchEvent(eventFor(parcel))),
      closed: () => loop.tunedOut(name),
      closesQuietly: true,
    });
    channels.attach(this, { name, mailbox });
    mailbox.start().setRef(true);
  }

  get name() {
    return channels.of(this).name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const { mailbox } = channels.of(this);
    requireArguments(arguments.length, 'message');
    if (mailbox.closed) {
      const { DOMException } = require('../web/dom-exception');
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    mailbox.post(pack(message, []));
  }

  close() {
    channels.of(this).mailbox.close();
  }

  ref() {
    channels.of(this).mailbox.setRef(true);
    return this;
  }

  unref() {
    channels.of(this).mailbox.setRef(false);
    return this;
  }

  /** @type {(depth: number, options?: import('node:util').InspectOptions) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    const { name, mailbox } = channels.of(this);
    if (depth < 0) return 'BroadcastChannel';
    const fields = { name, active: !mailbox.closed };
    return `BroadcastChannel ${require('../inspect/inspect').inspect(fields, options)}`;
  }
}
defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel, channels };
