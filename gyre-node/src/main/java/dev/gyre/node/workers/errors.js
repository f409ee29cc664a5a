'use strict';
// Carries what a worker threw to its parent. Unlike a structured clone, this keeps an error's own
// properties, and never fails.

const { pack, unpack } = require('../messaging/parcel');
const { isError } = require('../reflect/kind');

const TYPES = {
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  Error,
};

/**
 * @typedef {{ value: unknown } | { symbol: string } | { shown: string } | Outline} Description
 * @typedef {{ type: string, fields: [key: string, isEnumerable: boolean, value: Description][] }} Outline
 */

/**
 * @template T
 * @param {() => T} read
 */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Returns the names of an error's own properties, and of those that its classes add.
 * @param {object} error
 * @param {object} base
 */
function keysOf(error, base) {
  const keys = new Set();
  for (let at = error; at !== null && at !== base; at = Object.getPrototypeOf(at)) {
    for (const key of Object.getOwnPropertyNames(at)) keys.add(key);
  }
  return [...keys];
}

/**
 * @param {any} value
 * @param {unknown[]} [within] the errors that it is a part of
 * @returns {Description}
 */
function describe(value, within = []) {
  if (isError(value) && !within.includes(value)) {
    const [type, Type] = Object.entries(TYPES).find(([, each]) => value instanceof each) ?? [
      'Error',
      Error,
    ];
    const fields = keysOf(value, Type.prototype).flatMap((key) => {
      const field = attempt(() => ({ is: Reflect.get(value, key) }));
      if (field === undefined || typeof field.is === 'function') return [];
      const isEnumerable = Object.prototype.propertyIsEnumerable.call(value, key);
      return [[key, isEnumerable, describe(field.is, [...within, value])]];
    });
    return /** @type {Outline} */ ({ type, fields });
  }
  const symbol = typeof value === 'symbol' ? Symbol.keyFor(value) : undefined;
  if (symbol !== undefined) return { symbol };
  const custom = attempt(() => value[Symbol.for('nodejs.util.inspect.custom')]);
  const shown = () => attempt(() => require('../inspect/inspect').inspect(value)) ?? '';
  if (within.length === 0 && typeof custom === 'function') return { shown: shown() };
  return attempt(() => ({ value: unpack(pack(value, [])).pop() })) ?? { value: shown() };
}

/**
 * @param {Description} description
 * @returns {unknown}
 */
function rebuild(description) {
  if ('value' in description) return description.value;
  if ('symbol' in description) return Symbol.for(description.symbol);
  if ('shown' in description)
    return { [Symbol.for('nodejs.util.inspect.custom')]: () => description.shown };
  const error = Object.setPrototypeOf(new Error(), Reflect.get(TYPES, description.type).prototype);
  delete error.stack;
  for (const [key, enumerable, field] of description.fields) {
    const value = rebuild(field);
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { describe, rebuild };
