'use strict';

const { links } = require('../lazy/lazy');
const { labelOf, pack, unpack } = require('./parcel');

const loop = binding('messaging');

/**
 * @typedef {object} Owner
 * @property {(parcel: Token<'Parcel'>) => void} receive
 * @property {() => void} [closed]
 * @property {(mailbox: Mailbox) => object} [face] returns what async hooks know it by
 * @property {boolean} [closesQuietly] the other ends do not hear of it
 * @property {boolean} [exitsQuietly] nor do they when its thread ends
 */

/** One end of a channel, in this thread. Ports and BroadcastChannels are its faces. */
class Mailbox {
  closed = false;
  #port;
  /** @type {object} */
  #resource;

  /**
   * @param {Token<'End'>} end
   * @param {Owner} owner
   */
  constructor(end, owner) {
    this.end = end;
    this.owner = owner;
    const deliver = () => void this.#deliver(false);
    this.#resource = owner.face?.(this) ?? this;
    // A hook may ask hasRef() at once, before there is a port.
    const listener = links.hooks?.wrap('MESSAGEPORT', this.#resource, deliver) ?? deliver;
    this.#port = loop.open(end, listener, !owner.closesQuietly, !owner.exitsQuietly);
  }

  /** @param {boolean} isForced */
  #take(isForced) {
    const parcel = loop.take(this.#port, isForced);
    if (parcel === false) this.close();
    return parcel || undefined;
  }

  /** @param {boolean} isForced */
  #deliver(isForced) {
    const parcel = this.#take(isForced);
    if (parcel !== undefined) this.owner.receive(parcel);
    return parcel !== undefined;
  }

  /** Takes the next parcel now, with no event. */
  take() {
    loop.peeking(this.#port);
    return this.#take(true);
  }

  /** Hands the owner all that has been posted. */
  drain() {
    while (this.#deliver(true));
  }

  /** @param {Token<'Parcel'>} parcel */
  post(parcel) {
    loop.post(this.#port, parcel);
  }

  /**
   * @param {string} label
   * @param {unknown} [value]
   */
  say(label, value) {
    this.post(pack(value, [], label));
  }

  start() {
    loop.start(this.#port);
    return this;
  }

  stop() {
    loop.stop(this.#port);
  }

  /** @param {boolean} hasRef */
  setRef(hasRef) {
    loop.setRef(this.#port, hasRef);
  }

  hasRef() {
    return this.#port !== undefined && loop.hasRef(this.#port);
  }

  /** @param {'close' | 'release'} how a release leaves the end open, for another mailbox */
  close(how = 'close') {
    if (this.closed) return;
    this.closed = true;
    links.hooks?.end(this.#resource);
    loop[how](this.#port, () => this.owner.closed?.());
  }
}

/**
 * Returns an owner's `receive` that calls a function by each parcel's label.
 * @param {Record<string, (value: any) => void>} handlers
 * @returns {Owner['receive']}
 */
const byLabel = (handlers) => (parcel) => handlers[labelOf(parcel)]?.(unpack(parcel).pop());

module.exports = { Mailbox, byLabel, newEnd: loop.newEnd, twinOf: loop.twinOf };
