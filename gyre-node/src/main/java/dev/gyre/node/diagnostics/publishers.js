'use strict';
// The console and the loader start with every program, so they learn of their channels only when
// someone listens.

const { links } = require('../lazy/lazy');

/**
 * Hands a channel to the built-in that publishes on it, if it is one of theirs.
 * @param {InstanceType<typeof import('./channel').Channel>} channel
 */
function connect(channel) {
  const name = String(channel.name);
  const method = /^console\.(log|info|debug|warn|error)$/.exec(name)?.[1];
  if (method !== undefined) require('../console/core').channels[method] = channel;
  const way = /^tracing:module\.(require|import):/.exec(name)?.[1];
  if (way === undefined) return;
  const { TracingChannel } = require('./tracing');
  (links.tracers ??= {})[way] ??= new TracingChannel(`module.${way}`);
}

module.exports = { connect };
