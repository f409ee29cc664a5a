'use strict';
// Formats the arguments of console.log. Primitives are done here, which spares most short programs
// the time it takes to load the inspector.

/**
 * Returns undefined for a value that needs the inspector.
 * @param {unknown} value
 */
function formatPrimitive(value) {
  switch (typeof value) {
    case 'string':
      return value;
    case 'number':
      return Object.is(value, -0) ? '-0' : `${value}`;
    case 'bigint':
      return `${value}n`;
    case 'boolean':
    case 'undefined':
      return `${value}`;
    default:
      return value === null ? 'null' : undefined;
  }
}

/**
 * @param {unknown[]} args
 * @param {import('./core').Sink} sink
 * @param {import('node:util').InspectOptions | undefined} options
 * @returns {string}
 */
function format(args, sink, options) {
  const first = args[0];
  if (args.length === 1 && typeof first === 'string') return first;
  if (
    !sink.hasColors() &&
    options === undefined &&
    !(typeof first === 'string' && first.includes('%'))
  ) {
    const words = args.map(formatPrimitive);
    if (!words.includes(undefined)) return words.join(' ');
  }
  const settings = require('./colors').optionsFor(sink, options);
  return require('../inspect/inspect').formatWithOptions(settings, ...args);
}

module.exports = { format };
