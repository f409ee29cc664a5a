'use strict';

const validate = require('../errors/validate');
const { links } = require('../lazy/lazy');

/** @typedef {import('node:util').InspectOptions} InspectOptions */

/**
 * As scripts/libraries/inspect.mjs leaves it.
 * @typedef {object} Library
 * @property {typeof import('node:util').inspect} inspect
 * @property {(options: InspectOptions | undefined, args: unknown[]) => string} formatArguments
 * @property {(text: string) => string} stripVTControlCharacters
 * @property {(text: string) => number} widthOf the columns that text takes in a terminal
 */
const { inspect, formatArguments, stripVTControlCharacters, widthOf } = /** @type {Library} */ (
  /** @type {unknown} */ (require('node-inspect-extracted'))
);

links.inspectChecks = validate;

// The library is minified.
Object.defineProperty(inspect, 'name', Object.setPrototypeOf({ value: 'inspect' }, null));

/** @param {unknown[]} args */
const format = (...args) => formatArguments(undefined, args);

/**
 * @param {InspectOptions} options
 * @param {unknown[]} args
 */
function formatWithOptions(options, ...args) {
  if (!Array.isArray(options)) validate.validateObject(options, 'inspectOptions');
  return formatArguments(options, args);
}

module.exports = { format, formatWithOptions, inspect, stripVTControlCharacters, widthOf };
