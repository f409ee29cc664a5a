'use strict';
// Joins a program to the parent that started it with a channel.

const { Channel } = require('./channel');

const EVENTS = ['message', 'disconnect'];

exports.connect = () => {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization } = process.env;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  const target = /** @type {any} */ (process);
  new Channel(target, binding('child/channel').toParent(Number(fd)), serialization).link.unref();

  // The channel keeps a child alive only while it listens.
  const control = target.channel;
  process.on('newListener', (name) => EVENTS.includes(String(name)) && control.refCounted());
  process.on('removeListener', (name) => EVENTS.includes(String(name)) && control.unrefCounted());
};
