'use strict';

const { links } = require('../lazy/lazy');

const clock = binding('clock');

/** @type {Record<string | symbol, string>} */
const variables = binding('process').env();

/** @param {string} why */
const refusal = (why) =>
  require('../errors/errors').coded(
    TypeError,
    'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
    `'process.env' ${why}`,
  );

let hasWarned = false;

function warnOfCoercion() {
  if (hasWarned || !binding('process').flags['pending-deprecation']) return;
  hasWarned = true;
  process.emitWarning(
    'Assigning any value other than a string, number, or boolean to a process.env property is ' +
      'deprecated. Please make sure to convert the value to a string before setting process.env with it.',
    'DeprecationWarning',
    'DEP0104',
  );
}

/**
 * Stores what a real environment could hold: strings that end at a NUL, under a name with no "=".
 * @param {any} key
 * @param {unknown} value
 */
function assign(key, value) {
  if (!['string', 'number', 'boolean'].includes(typeof value)) warnOfCoercion();
  const [name, text] = [`${key}`, `${value}`].map((each) => each.split('\0', 1)[0]);
  if (name === '' || name.includes('=')) return true;
  variables[name] = text;
  if (name === 'TZ') clock.setZone(text);
  return true;
}

/** @type {Required<Pick<ProxyHandler<typeof variables>, 'set' | 'defineProperty' | 'deleteProperty'>> & ProxyHandler<typeof variables>} */
const traps = {
  // An object that inherits from process.env, to be a child's, keeps what is assigned to it.
  set: (_, name, value, receiver) =>
    receiver === env ? assign(name, value) : Reflect.set({}, name, value, receiver),

  defineProperty(_, name, property) {
    if ('get' in property || 'set' in property) {
      throw refusal('does not accept an accessor(getter/setter) descriptor');
    }
    if (!(
      'value' in property &&
      property.configurable &&
      property.writable &&
      property.enumerable
    )) {
      throw refusal('only accepts a configurable, writable, and enumerable data descriptor');
    }
    return assign(name, property.value);
  },

  deleteProperty(_, name) {
    if (name === 'TZ') clock.setZone(undefined);
    return delete variables[name];
  },

  preventExtensions() {
    throw new TypeError('Cannot prevent extensions');
  },
};

/** @type {Record<string, string | undefined>} */
const env = new Proxy(variables, traps);

links.env = env;

module.exports = { env, traps, variables };
