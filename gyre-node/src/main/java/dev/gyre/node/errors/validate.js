'use strict';
// Argument checks that throw Node's errors. Each takes the value, then its name.

const errors = () => require('./errors');

/**
 * @param {string} type
 * @returns {(value: unknown, name: string) => void}
 */
const ofType = (type) => (value, name) => {
  if (typeof value !== type) throw errors().invalidArgType(name, type, value);
};

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateFunction(value, name) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'function', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [min]
 * @param {number} [max]
 */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min !== undefined && !(value >= min)) || (max !== undefined && !(value <= max))) {
    const bounds = [min === undefined ? [] : `>= ${min}`, max === undefined ? [] : `<= ${max}`];
    throw errors().outOfRange(name, bounds.flat().join(' && '), value);
  }
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [min]
 * @param {number} [max]
 */
function validateInteger(value, name, min = -(2 ** 53 - 1), max = 2 ** 53 - 1) {
  validateNumber(value, name);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw errors().invalidArgType(name, 'object', value);
  }
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {unknown[]} allowed
 */
function validateOneOf(value, name, allowed) {
  if (allowed.includes(value)) return;
  const list = allowed.map((each) => (typeof each === 'string' ? `'${each}'` : String(each)));
  throw errors().invalidArgValue(name, value, `must be one of: ${list.join(', ')}`);
}

/**
 * Allows undefined.
 * @param {unknown} value
 * @param {string} name
 */
function validateAbortSignal(value, name) {
  if (value === undefined) return;
  if (value === null || typeof value !== 'object' || !('aborted' in value)) {
    throw errors().invalidArgType(name, 'AbortSignal', value);
  }
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean: ofType('boolean'),
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString: ofType('string'),
};
