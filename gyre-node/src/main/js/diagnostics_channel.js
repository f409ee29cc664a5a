'use strict';

const { Channel, channel, hasSubscribers } = require('./internal/diagnostics/channel');

/** @typedef {import('./internal/diagnostics/channel').Subscriber} Subscriber */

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
    const { TracingChannel } = require('./internal/diagnostics/tracing');
    return new TracingChannel(nameOrChannels);
  },
};
