'use strict';
// The events of a WebSocket. They replace undici's, so that a message is the global MessageEvent.

const { Event } = require('../web/event');
const { defineInterface, requireArguments } = require('../web/interface');

/** @typedef {import('../web/event').EventOptions} EventOptions */

class CloseEvent extends Event {
  #facts;

  /**
   * @param {string} type
   * @param {EventOptions & { wasClean?: boolean, code?: number, reason?: string }} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, init);
    const { wasClean = false, code = 0, reason = '' } = init ?? {};
    this.#facts = { wasClean: !!wasClean, code: code & 0xffff, reason: `${reason}`.toWellFormed() };
  }

  get wasClean() {
    return this.#facts.wasClean;
  }

  get code() {
    return this.#facts.code;
  }

  get reason() {
    return this.#facts.reason;
  }
}
defineInterface(CloseEvent);

/** As in Node 24, it is no global. Its place in a script is always empty. */
class ErrorEvent extends Event {
  #error;

  /**
   * @param {string} type
   * @param {{ error?: unknown }} [init]
   */
  constructor(type, init = undefined) {
    super(type);
    this.#error = init?.error;
  }

  get message() {
    return '';
  }

  get filename() {
    return '';
  }

  get lineno() {
    return 0;
  }

  get colno() {
    return 0;
  }

  get error() {
    return this.#error;
  }
}
defineInterface(ErrorEvent);

/** @type {(type: string, init: { data: unknown, origin: string }) => Event} */
const createFastMessageEvent = (type, init) =>
  new (require('../messaging/message-event').MessageEvent)(type, init);

module.exports = { CloseEvent, ErrorEvent, createFastMessageEvent };
