'use strict';

const { Channel, channel, hasSubscribers, hooks } = require('./channel');

hooks.onHeard = (heard) => require('./publishers').connect(heard);

/** @typedef {import('./channel').Subscriber} Subscriber */

module.exports = {
  Channel,
  channel,
  hasSubscribers,
  /** @type {(name: string | symbol, subscriber: Subscriber) => void} */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @type {(name: string | symbol, subscriber: Subscriber) => boolean} */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  /** @param {string | Record<string, InstanceType<typeof Channel>>} nameOrChannels */
  tracingChannel(nameOrChannels) {
    const { TracingChannel } = require('./tracing');
    return new TracingChannel(nameOrChannels);
  },
};
