'use strict';

const { validateFunction } = require('../errors/validate');

/**
 * @typedef {(message: any, name: string | symbol) => void} Subscriber
 * @typedef {{ run(store: unknown, callback: () => unknown): unknown }} Storage
 */

/** @type {{ onHeard?: (channel: Channel) => void }} */
const hooks = {};

/**
 * Weak, as programs may make up names without end.
 * @type {Map<string | symbol, WeakRef<Channel>>}
 */
const channels = new Map();
/**
 * Those that must live on although only their names are known.
 * @type {Set<Channel>}
 */
const heard = new Set();
let sweepAt = 64;

/** @param {Channel} channel */
function register(channel) {
  if (channels.set(channel.name, new WeakRef(channel)).size < sweepAt) return;
  for (const [name, each] of channels) if (each.deref() === undefined) channels.delete(name);
  sweepAt = 64 + 2 * channels.size;
}

/**
 * A subscriber's error must not reach the code that published.
 * @param {unknown} error
 */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

class Channel {
  /** @type {Subscriber[]} */
  #subscribers = [];
  /** @type {Map<Storage, ((message: unknown) => unknown) | undefined>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    register(this);
  }

  #changed() {
    if (!this.hasSubscribers) return void heard.delete(this);
    heard.add(this);
    hooks.onHeard?.(this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#changed();
  }

  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    this.#changed();
    return index >= 0;
  }

  /**
   * @param {Storage} storage
   * @param {(message: unknown) => unknown} [transform]
   */
  bindStore(storage, transform) {
    this.#stores.set(storage, transform);
    this.#changed();
  }

  /** @param {Storage} storage */
  unbindStore(storage) {
    const wasBound = this.#stores.delete(storage);
    this.#changed();
    return wasBound;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /**
   * @param {unknown} message
   * @param {AnyFunction} callback
   * @param {unknown} [receiver]
   * @param {unknown[]} args
   */
  runStores(message, callback, receiver, ...args) {
    let run = () => {
      this.publish(message);
      return Reflect.apply(callback, receiver, args);
    };
    for (const [storage, transform] of this.#stores) {
      const inner = run;
      run = () => {
        let store;
        try {
          store = transform ? transform(message) : message;
        } catch (error) {
          throwLater(error);
          return inner();
        }
        return storage.run(store, inner);
      };
    }
    return run();
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw require('../errors/errors').invalidArgType('channel', ['string', 'symbol'], name);
  }
  return channels.get(name)?.deref() ?? new Channel(name);
}

/** @param {string | symbol} name */
const hasSubscribers = (name) => channels.get(name)?.deref()?.hasSubscribers ?? false;

module.exports = { Channel, channel, hasSubscribers, hooks };
