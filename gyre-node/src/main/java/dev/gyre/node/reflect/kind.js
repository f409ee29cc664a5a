'use strict';

const { links } = require('../lazy/lazy');

const { kinds, kindIndex } = binding('reflect');

/**
 * Gyre's process.env is a proxy, which no program should be able to tell.
 * @param {unknown} value
 */
const isEnv = (value) => value === links.env;

/**
 * Returns what the engine knows a value to be, such as 'Map', 'Proxy' or 'primitive'.
 * @param {unknown} value
 */
function kindOf(value) {
  const kind = kinds[kindIndex(value)];
  return kind === 'Proxy' && isEnv(value) ? 'Object' : kind;
}

/**
 * Returns 'Uint8Array' or the like, or undefined for anything but a typed array.
 * @type {(value: unknown) => string | undefined}
 */
const typedArrayName = Function.prototype.call.bind(
  /** @type {AnyFunction} */ (
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
      ?.get
  ),
);

/**
 * The constructors of boxed primitives, by kind.
 * @type {Map<string, { prototype: { valueOf(): unknown } }>}
 */
const BOXES = new Map(Object.entries({ Number, String, Boolean, BigInt, Symbol }));

/**
 * @param {unknown} value
 * @returns {value is Error}
 */
const isError = (value) => value instanceof Error || kindOf(value) === 'Error';

/**
 * @param {unknown} value
 * @returns {value is RegExp}
 */
const isRegExp = (value) => kindOf(value) === 'RegExp';

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * @param {unknown} value
 * @returns {value is import('node:crypto').KeyObject}
 */
const isKeyObject = (value) => links.KeyObject !== undefined && value instanceof links.KeyObject;

module.exports = { BOXES, isError, isKeyObject, isObject, isRegExp, kindOf, typedArrayName };
