'use strict';
// URLPattern: urlpattern-polyfill does the matching, and this gives it Node's errors and shape.

const { coded } = require('../errors/errors');
const { hiddenState } = require('../web/interface');
const polyfill = require('urlpattern');

const PARTS = 'protocol username password hostname port pathname search hash'.split(' ');

/** @type {import('../web/interface').HiddenState<InstanceType<typeof polyfill.URLPattern>>} */
const patterns = hiddenState('URLPattern');

/** @param {string} message */
const wrongType = (message) => coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);

/** @param {unknown} pattern */
function matcherOf(pattern) {
  if (!patterns.has(pattern)) throw new TypeError('Illegal invocation');
  return patterns.of(pattern);
}

/**
 * Reads an object's members here, so that what a getter throws is not taken for a bad pattern.
 * @param {any} input
 */
function readInput(input = {}) {
  if (typeof input === 'string') return input;
  if (typeof input !== 'object') throw wrongType('Input must be an object or a string');
  const members = [...PARTS, 'baseURL'].map((name) => [name, input?.[name]]);
  return Object.fromEntries(members.filter(([, value]) => typeof value === 'string'));
}

/** @param {unknown} base */
function checkBase(base) {
  if (base !== undefined && typeof base !== 'string') throw wrongType('baseURL must be a string');
}

/**
 * @this {object}
 * @param {unknown} [input]
 * @param {any[]} rest a base URL, options, or both
 */
function URLPattern(input = undefined, ...rest) {
  if (!new.target) {
    throw coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  }
  const source = readInput(input);
  const [base, options] =
    rest.length > 1 || typeof rest[0] === 'string' ? rest : [undefined, ...rest];
  checkBase(base);
  if (typeof (options ?? {}) !== 'object') throw wrongType('options must be an object');
  const { ignoreCase = false } = options ?? {};
  if (typeof ignoreCase !== 'boolean') throw wrongType('options.ignoreCase must be a boolean');
  try {
    const args = base === undefined ? [{ ignoreCase }] : [base, { ignoreCase }];
    patterns.attach(this, new polyfill.URLPattern(source, ...args));
  } catch (cause) {
    throw coded(TypeError, 'ERR_INVALID_URL_PATTERN', 'Failed to construct URLPattern', { cause });
  }
}

for (const name of [...PARTS, 'hasRegExpGroups']) {
  Object.defineProperty(URLPattern.prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return matcherOf(this)[name];
    },
  });
}

/**
 * @param {unknown} pattern
 * @param {string} verb
 * @param {unknown} input
 * @param {unknown} base
 */
function match(pattern, verb, input, base) {
  const matcher = matcherOf(pattern);
  const source = readInput(input);
  checkBase(base);
  if (base !== undefined && typeof source !== 'string') {
    throw coded(TypeError, 'ERR_OPERATION_FAILED', `Failed to ${verb} URLPattern`);
  }
  const found = matcher.exec(source, base);
  return found ? Object.setPrototypeOf(found, null) : null;
}

Object.assign(URLPattern.prototype, {
  exec(input = undefined, base = undefined) {
    return match(this, 'exec', input, base);
  },
  test(input = undefined, base = undefined) {
    return match(this, 'test', input, base) !== null;
  },
});

module.exports = { URLPattern };
