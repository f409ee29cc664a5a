'use strict';
// What the web's classes have in common: hidden state, enumerable members and a tag.

const errors = () => require('../errors/errors');

/**
 * Makes a place for state on the instances of one class. Unlike a private field, it can be shared
 * between files, and a wrong receiver gets Node's error.
 * @template State
 * @param {string} className
 * @returns {HiddenState<State>}
 */
function hiddenState(className) {
  return binding('web/slots').slotFor(className, () => {
    throw errors().invalidThis(className);
  });
}

/**
 * @template State
 * @typedef {object} HiddenState
 * @property {(object: object, state: State) => void} attach
 * @property {(value: unknown) => boolean} has
 * @property {(value: unknown) => State} of
 */

/**
 * Gives a class the shape that Web IDL prescribes.
 * @param {{ name: string, prototype: object }} type
 * @param {Record<string, number>} [constants]
 */
function defineInterface(type, constants = {}) {
  const { prototype } = type;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  for (const [name, value] of Object.entries(constants)) {
    Object.defineProperty(type, name, { value, enumerable: true });
    Object.defineProperty(prototype, name, { value, enumerable: true });
  }
}

/**
 * @param {number} count how many arguments were given
 * @param {string[]} names those that are required
 */
function requireArguments(count, ...names) {
  if (count < names.length) throw errors().missingArgs(...names);
}

/** @typedef {import('node:util').InspectOptions} InspectOptions */

/**
 * Has inspect show a class's instances as its name and some fields.
 * @template {object} T
 * @param {{ prototype: T }} type
 * @param {(instance: T) => object} fieldsOf
 * @param {string} [tag] shown after the name
 */
function showFields(type, fieldsOf, tag) {
  const key = Symbol.for('nodejs.util.inspect.custom');
  const { [key]: show } = {
    /** @type {(this: T, depth: number, options?: InspectOptions) => string | T} */
    [key](depth, options) {
      const fields = fieldsOf(this);
      if (depth < 0) return this;
      return `${this.constructor.name}${tag ? ` [${tag}]` : ''} ${require('../inspect/inspect').inspect(fields, options)}`;
    },
  };
  Object.defineProperty(type.prototype, key, { value: show, writable: true, configurable: true });
}

module.exports = { defineInterface, hiddenState, requireArguments, showFields };
