'use strict';

const { cloneWithTransfer } = require('./clone');
const { defineEventHandler } = require('../web/event-handler');
const { EventTarget } = require('../web/event-target');
const { defineInterface, requireArguments, showFields } = require('../web/interface');
const { Mailbox } = require('./ports');

const loop = binding('messaging');

/** @type {Set<BroadcastChannel>} */
const open = new Set();

class BroadcastChannel extends EventTarget {
  #name;
  #mailbox = new Mailbox(this);

  /** @param {string} name */
  constructor(name) {
    requireArguments(arguments.length, 'name');
    super();
    this.#name = `${name}`;
    this.#mailbox.start();
    open.add(this.ref());
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    requireArguments(arguments.length, 'message');
    if (this.#mailbox.closed) {
      throw new (require('../web/dom-exception').DOMException)(
        'BroadcastChannel is closed.',
        'InvalidStateError',
      );
    }
    const { data } = cloneWithTransfer(message, []);
    for (const other of open) {
      if (other !== this && other.#name === this.#name)
        other.#mailbox.put(cloneWithTransfer(data, []));
    }
  }

  close() {
    open.delete(this);
    this.#mailbox.close();
  }

  ref() {
    loop.ref(this.#mailbox.handle);
    return this;
  }

  unref() {
    loop.unref(this.#mailbox.handle);
    return this;
  }
}
defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');
showFields(BroadcastChannel, (channel) => ({ name: channel.name, active: open.has(channel) }));

module.exports = { BroadcastChannel };
