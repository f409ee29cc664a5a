'use strict';

const { invalidArgType } = require('../errors/errors');
const { validateFunction } = require('../errors/validate');
const { Channel, channel } = require('./channel');

/**
 * @typedef {Record<string, InstanceType<typeof Channel>>} Channels
 * @typedef {Record<string, import('./channel').Subscriber | undefined>} Subscribers
 * @typedef {{ result?: unknown, error?: unknown }} Context
 */

const STAGES = /** @type {const} */ (['start', 'end', 'asyncStart', 'asyncEnd', 'error']);

/**
 * @param {string | Channels} source
 * @param {string} stage
 */
function channelFor(source, stage) {
  if (typeof source === 'string') return channel(`tracing:${source}:${stage}`);
  if (typeof source !== 'object' || source === null) {
    throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
  }
  if (source[stage] instanceof Channel) return source[stage];
  if (source[stage] === undefined || source[stage] === null) {
    throw new TypeError(
      `Cannot convert undefined or null to object: "nameOrChannels.${stage}" must be a Channel`,
    );
  }
  throw invalidArgType(`nameOrChannels.${stage}`, 'Channel', source[stage]);
}

/** The five channels that tell of one traced call. */
class TracingChannel {
  /** @param {string | Channels} source */
  constructor(source) {
    this.start = channelFor(source, 'start');
    this.end = channelFor(source, 'end');
    this.asyncStart = channelFor(source, 'asyncStart');
    this.asyncEnd = channelFor(source, 'asyncEnd');
    this.error = channelFor(source, 'error');
  }

  get hasSubscribers() {
    return STAGES.some((stage) => this[stage].hasSubscribers);
  }

  /** @param {Subscribers} subscribers */
  subscribe(subscribers) {
    for (const stage of STAGES) if (subscribers[stage]) this[stage].subscribe(subscribers[stage]);
  }

  /** @param {Subscribers} subscribers */
  unsubscribe(subscribers) {
    return STAGES.map(
      (stage) => !subscribers[stage] || this[stage].unsubscribe(subscribers[stage]),
    ).every(Boolean);
  }

  /**
   * @param {Context} context
   * @param {unknown} error
   */
  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /**
   * @param {Context} context
   * @param {() => unknown} call
   */
  #trace(context, call) {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  /**
   * @param {AnyFunction} traced
   * @param {Context} [context]
   * @param {unknown} [receiver]
   * @param {unknown[]} args
   */
  traceSync(traced, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return traced.apply(receiver, args);
    return this.#trace(context, () => (context.result = traced.apply(receiver, args)));
  }

  /**
   * @param {AnyFunction} traced
   * @param {Context} [context]
   * @param {unknown} [receiver]
   * @param {unknown[]} args
   */
  tracePromise(traced, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return traced.apply(receiver, args);
    const settled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return this.#trace(context, () =>
      Promise.resolve(traced.apply(receiver, args)).then(
        (result) => {
          context.result = result;
          settled();
          return result;
        },
        (error) => {
          this.#fail(context, error);
          settled();
          throw error;
        },
      ),
    );
  }

  /**
   * @param {AnyFunction} traced
   * @param {number} [position] where its callback is among `args`
   * @param {Context} [context]
   * @param {unknown} [receiver]
   * @param {any[]} args
   */
  traceCallback(traced, position = -1, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return traced.apply(receiver, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const tracing = this;
    /** @type {(this: unknown, ...outcome: unknown[]) => unknown} */
    const wrapper = function (...outcome) {
      if (outcome[0]) tracing.#fail(context, outcome[0]);
      else context.result = outcome[1];
      return tracing.asyncStart.runStores(context, () => {
        try {
          return callback.apply(this, outcome);
        } finally {
          tracing.asyncEnd.publish(context);
        }
      });
    };
    return this.#trace(context, () => traced.apply(receiver, args.with(position, wrapper)));
  }
}

module.exports = { TracingChannel };
