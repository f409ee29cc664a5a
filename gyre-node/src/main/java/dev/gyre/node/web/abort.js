'use strict';

const { validateAbortSignal, validateInteger, validateObject } = require('../errors/validate');
const { Event, events } = require('./event');
const { defineEventHandler } = require('./event-handler');
const { EventTarget, resistsStopPropagation, targets } = require('./event-target');
const { defineInterface, hiddenState, showFields } = require('./interface');

const errors = () => require('../errors/errors');

/**
 * @param {string} message
 * @param {string} name
 */
const domException = (message, name) =>
  new (require('./dom-exception').DOMException)(message, name);

const defaultReason = () => domException('This operation was aborted', 'AbortError');

/** A signal's state, and its links to the signals that AbortSignal.any made from it. */
class Abortion {
  aborted = false;
  /** @type {unknown} */
  reason;
  /** @type {Set<Abortion> | undefined} */
  sources;
  /** @type {{ timed?: true, combined: boolean }} */
  origin = { combined: false };
  /**
   * Weak, so that a long-lived signal does not keep one follower for each request it has seen.
   * @type {WeakRef<Abortion>[] | undefined}
   */
  #followers;
  #sweepAt = 16;
  /**
   * The followers that have listeners, which must be called even if nothing else refers to them.
   * @type {Set<Abortion> | undefined}
   */
  #heard;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {Abortion[]} leaders */
  follow(leaders) {
    this.sources = new Set(leaders.flatMap((leader) => [...(leader.sources ?? [leader])]));
    for (const source of this.sources) source.#addFollower(this);
    targets.of(this.signal).onChange = (type, count) => {
      if (type === 'abort') this.#setHeard(count > 0 && !this.aborted);
    };
  }

  /** @param {Abortion} follower */
  #addFollower(follower) {
    this.#followers ??= [];
    if (this.#followers.push(new WeakRef(follower)) < this.#sweepAt) return;
    this.#followers = this.#followers.filter((each) => each.deref()?.aborted === false);
    this.#sweepAt = 16 + 2 * this.#followers.length;
  }

  /** @param {boolean} heard */
  #setHeard(heard) {
    for (const source of this.sources ?? []) {
      if (heard) (source.#heard ??= new Set()).add(this);
      else source.#heard?.delete(this);
    }
  }

  /** @param {unknown} reason */
  abort(reason) {
    if (this.aborted) return;
    // Every listener finds all of them aborted already.
    this.#mark(reason);
    const followers = this.#followers?.flatMap((each) => each.deref() ?? []);
    const affected = followers?.filter((each) => !each.aborted && each.#mark(reason));
    this.#followers = undefined;
    this.#announce();
    affected?.forEach((each) => each.#announce());
  }

  /** @param {unknown} reason */
  #mark(reason) {
    this.aborted = true;
    this.reason = reason;
    if (this.sources) this.#setHeard(false);
    return true;
  }

  #announce() {
    const event = new Event('abort');
    events.of(event).trusted = true;
    this.signal.dispatchEvent(event);
  }
}

/** @type {import('./interface').HiddenState<Abortion>} */
const signals = hiddenState('AbortSignal');
const INTERNAL = Symbol('internal');

class AbortSignal extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== INTERNAL) throw errors().illegalConstructor();
    super();
    signals.attach(this, new Abortion(this));
    targets.of(this).max = 0;
  }

  get aborted() {
    return signals.of(this).aborted;
  }

  get reason() {
    return signals.of(this).reason;
  }

  throwIfAborted() {
    const { aborted, reason } = signals.of(this);
    if (aborted) throw reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(INTERNAL);
    Object.assign(signals.of(signal), { aborted: true, reason });
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(INTERNAL);
    signals.of(signal).origin.timed = true;
    const expire = () =>
      signals
        .of(signal)
        .abort(domException('The operation was aborted due to timeout', 'TimeoutError'));
    require('../timers/timers').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} sources */
  static any(sources) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw errors().coded(
        TypeError,
        'ERR_INVALID_ARG_TYPE',
        'signals can not be converted to sequence.',
      );
    }
    const leaders = Array.from(sources, (source, i) => {
      if (signals.has(source)) return signals.of(source);
      throw errors().invalidArgType(`signals[${i}]`, 'AbortSignal', source);
    });
    const aborted = leaders.find((leader) => leader.aborted);
    const signal = aborted ? AbortSignal.abort(aborted.reason) : new AbortSignal(INTERNAL);
    signals.of(signal).origin.combined = true;
    if (!aborted) signals.of(signal).follow(leaders);
    return signal;
  }
}
defineInterface(AbortSignal);
defineEventHandler(AbortSignal.prototype, 'abort');
showFields(AbortSignal, ({ aborted }) => ({ aborted }));

class AbortController {
  #signal = new AbortSignal(INTERNAL);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = defaultReason()) {
    signals.of(this.#signal).abort(reason);
  }
}
defineInterface(AbortController);
showFields(AbortController, ({ signal }) => ({ signal }));

/**
 * Resolves once the signal aborts, unless the resource has been collected by then.
 * @param {AbortSignal} signal
 * @param {object} resource
 */
async function aborted(signal, resource) {
  validateAbortSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) validateObject(resource, 'resource');
  if (signal.aborted) return undefined;
  const owner = new WeakRef(resource);
  const { promise, resolve } = Promise.withResolvers();
  const options = { once: true, [resistsStopPropagation]: true };
  signal.addEventListener('abort', (event) => owner.deref() && resolve(event), options);
  return promise;
}

/** @type {WeakSet<object>} */
const transferable = new WeakSet();

/** @param {AbortSignal} signal */
function transferableAbortSignal(signal) {
  if (!signals.has(signal)) throw errors().invalidArgType('signal', 'AbortSignal', signal);
  transferable.add(signal);
  return signal;
}

function transferableAbortController() {
  const controller = new AbortController();
  transferable.add(controller.signal);
  return controller;
}

module.exports = {
  AbortController,
  AbortSignal,
  aborted,
  /** @param {unknown} item */
  isTransferableSignal: (item) => transferable.has(Object(item)),
  signals,
  transferableAbortController,
  transferableAbortSignal,
};
