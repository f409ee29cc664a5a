'use strict';
// The arguments and options that sockets and servers share.

const { validateNumber } = require('../errors/validate');

const errors = () => require('../errors/errors');

/** @typedef {[options: Record<string, any>, callback: AnyFunction | null]} Normalized */

/** Marks arguments that have been through normalize(). Tracing packages pass such a list on. */
const normalized = Symbol('normalizedArgs');

/**
 * @param {unknown} value
 * @returns {value is string}
 */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * Reads (options), (path) or (port, host), each with an optional callback.
 * @param {unknown[]} args
 * @returns {Normalized}
 */
function normalize(args) {
  const [first, second] = args;
  if (Array.isArray(first) && normalized in first) return /** @type {never} */ (first);
  let options = {};
  if (typeof first === 'object' && first !== null) options = first;
  else if (isPath(first)) options = { path: first };
  else if (typeof second === 'string') options = { port: first, host: second };
  else if (args.length > 0) options = { port: first };
  const last = args.at(-1);
  const callback = typeof last === 'function' ? /** @type {AnyFunction} */ (last) : null;
  return Object.assign(/** @type {Normalized} */ ([options, callback]), { [normalized]: true });
}

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/**
 * @param {number} millis
 * @param {string} name
 */
function toTimeout(millis, name) {
  validateNumber(millis, name);
  if (!(millis >= 0 && millis < Infinity)) {
    throw errors().outOfRange(name, 'a non-negative finite number', millis);
  }
  if (millis <= LONGEST_TIMEOUT) return millis;
  process.emitWarning(
    `${millis} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT}.`,
    'TimeoutOverflowWarning',
  );
  return LONGEST_TIMEOUT;
}

/** @param {{ keepAliveInitialDelay?: number }} options */
function keepAliveDelay({ keepAliveInitialDelay: millis = 0 }) {
  validateNumber(millis, 'options.keepAliveInitialDelay');
  return Math.max(millis, 0);
}

/**
 * @param {{ blockList?: unknown }} options
 * @returns {InstanceType<typeof import('./block-list').BlockList> | undefined}
 */
function blockListOf({ blockList }) {
  if (!blockList) return undefined;
  if (blockList instanceof require('./block-list').BlockList) return blockList;
  throw errors().invalidArgType('options.blockList', 'net.BlockList', blockList);
}

module.exports = { blockListOf, isPath, keepAliveDelay, normalize, toTimeout };
