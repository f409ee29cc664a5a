'use strict';

const { inspect } = require('../inspect/inspect');
const { viewOf } = require('./bytes');

/**
 * Lists the properties that a program added to a buffer.
 * @param {Uint8Array} buffer
 * @param {import('node:util').InspectOptions} options
 */
function describeExtras(buffer, options) {
  const shown = binding('reflect').namedKeys(buffer, Boolean(options.showHidden));
  if (shown.length === 0) return [];
  const extras = Object.fromEntries(shown.map((key) => [key, Reflect.get(buffer, key)]));
  return [inspect(extras, { ...options, breakLength: Infinity, compact: true }).slice(2, -2)];
}

/**
 * @param {Uint8Array} buffer
 * @param {number} limit the most bytes to show
 * @param {import('node:util').InspectOptions} [options]
 */
function inspectBuffer(buffer, limit, options) {
  const head = viewOf(buffer).subarray(0, limit);
  let text = Array.from(head, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const more = buffer.length - head.length;
  if (more > 0) text += ` ... ${more} more byte${more > 1 ? 's' : ''}`;
  const parts = [...(text ? [text] : []), ...(options ? describeExtras(buffer, options) : [])];
  return `<${buffer.constructor?.name ?? 'Buffer'} ${parts.join(', ')}>`;
}

module.exports = { inspectBuffer };
