'use strict';

const { isTerminal, streams } = require('../process/output');

/** @type {Record<string, number | undefined>} */
const FORCED_DEPTHS = { '': 4, true: 4, 1: 4, 2: 8, 3: 24 };

/**
 * Returns how many bits of colour a terminal with this environment shows.
 * @param {Record<string, string | undefined>} [env]
 */
function colorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || env.TERM === 'dumb') return 1;
  if (env.COLORTERM === 'truecolor' || env.COLORTERM === '24bit') return 24;
  if (env.TERM?.includes('256')) return 8;
  return env.TERM || env.COLORTERM ? 4 : 1;
}

/** Until a program has used process.env, making it would only slow the start. */
const isForced = () =>
  Object.getOwnPropertyDescriptor(process, 'env')?.get
    ? binding('process').beganWith('FORCE_COLOR')
    : process.env.FORCE_COLOR !== undefined;

/** @param {any} stream */
function streamHasColors(stream) {
  if (isForced()) return colorDepth() > 2;
  return Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

/** @param {1 | 2} fd */
function standardHasColors(fd) {
  if (streams[fd] !== undefined) return streamHasColors(streams[fd]);
  return (isTerminal(fd) || isForced()) && colorDepth() > 2;
}

/**
 * Returns the options for inspecting what goes to a sink. A program may give a Map of them, by stream.
 * @param {import('./core').Sink} sink
 * @param {import('./core').InspectOptions | undefined} options
 * @returns {import('./core').InspectOptions}
 */
function optionsFor(sink, options) {
  const own = options instanceof Map ? options.get(sink.stream()) : options;
  return sink.hasColors() ? { colors: true, ...own } : { ...own };
}

module.exports = { colorDepth, optionsFor, standardHasColors, streamHasColors };
