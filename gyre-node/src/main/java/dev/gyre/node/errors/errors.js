'use strict';
// Errors with Node's codes. Those that one module alone throws are made there, with coded().

const { bareError } = require('./bare');

/** @this {Error & { code: string }} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * It has no prototype, so that an error can be made whatever a program has put on Object's.
 * @param {unknown} value
 */
const descriptorOf = (value) => ({ __proto__: null, value, writable: true, configurable: true });

/**
 * Makes an error whose stack and string form show its code, as Node's own do.
 * @param {new (message: string) => Error} Type
 * @param {string} code
 * @param {string} message
 * @param {object} [properties]
 * @returns {Error & { code: string }}
 */
function coded(Type, code, message, properties) {
  const error = bareError(Type, message);
  Error.captureStackTrace(error, coded);
  Object.defineProperty(error, 'name', descriptorOf(`${error.name} [${code}]`));
  // The stack is formatted when it is first read.
  void error.stack;
  Reflect.deleteProperty(error, 'name');
  Object.defineProperty(error, 'toString', descriptorOf(toString));
  return Object.assign(error, { code }, properties);
}

/**
 * @param {unknown} value
 * @param {import('node:util').InspectOptions} [options]
 * @returns {string}
 */
const inspect = (value, options) => require('node-inspect-extracted').inspect(value, options);

/**
 * Describes a value of the wrong type, to follow the word "Received".
 * @param {unknown} value
 */
function describeType(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const type = value.constructor;
    return type && 'name' in type ? `an instance of ${type.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string[]} words */
function either(words) {
  if (words.length < 3) return words.join(' or ');
  return `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

const TYPES = ['string', 'function', 'number', 'object', 'boolean', 'bigint', 'symbol'];

/** @param {string[]} expected */
function describeExpected(expected) {
  /** @param {string} word */
  const isType = (word) => TYPES.includes(word) || word === 'Function' || word === 'Object';
  let types = expected.filter(isType).map((word) => word.toLowerCase());
  const classes = expected.filter((word) => !isType(word) && /^[A-Z][a-zA-Z0-9]*$/.test(word));
  const others = expected.filter((word) => !isType(word) && !classes.includes(word));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((word) => word !== 'object');
    classes.push('Object');
  }
  const phrases = [];
  if (types.length > 0) phrases.push(`${types.length > 1 ? 'one ' : ''}of type ${either(types)}`);
  if (classes.length > 0) phrases.push(`an instance of ${either(classes)}`);
  if (others.length > 1) phrases.push(`one of ${either(others)}`);
  if (others.length === 1) {
    phrases.push(`${others[0] === others[0].toLowerCase() ? '' : 'an '}${others[0]}`);
  }
  return phrases.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected types in lower case, and classes
 * @param {unknown} actual
 */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describeType(actual)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 * @param {new (message: string) => Error} [Type]
 */
function invalidArgValue(name, value, reason = 'is invalid', Type = TypeError) {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`;
  return coded(Type, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range such as ">= 0"
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const whole = typeof value === 'bigint' || Number.isInteger(value);
  const received = inspect(value, { numericSeparator: whole && Math.abs(Number(value)) > 2 ** 32 });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {string} type */
const invalidThis = (type) =>
  coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

const illegalConstructor = () => coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {string[]} names */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const list = either(quoted).replace(/ or (?=[^ ]*$)/, ' and ');
  const message = `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`;
  return coded(TypeError, 'ERR_MISSING_ARGS', message);
}

/**
 * The error for a part of Node that Gyre does not have.
 * @param {string} what such as "child_process.spawn"
 */
function notBuilt(what) {
  require('../lazy/lazy').links.onUnbuilt?.(what);
  return coded(Error, 'ERR_GYRE_UNSUPPORTED', `${what} is not supported by Gyre`);
}

/**
 * Returns a function that throws {@link notBuilt}. It can also be the base of a class.
 * @param {string} what such as "os.getPriority"
 * @returns {AnyFunction}
 */
function unbuilt(what) {
  const refuse = function () {
    throw notBuilt(what);
  };
  return Object.defineProperty(refuse, 'name', { value: what.slice(what.lastIndexOf('.') + 1) });
}

class AbortError extends Error {
  /**
   * @param {string} [message]
   * @param {ErrorOptions} [options]
   */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = {
  AbortError,
  coded,
  describeType,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidThis,
  missingArgs,
  notBuilt,
  outOfRange,
  unbuilt,
};
