'use strict';
// Finds the algorithm that a program names.

const { ciphers } = require('./ciphers');
const { hashes } = require('./hashes');
const { dictionary, nameOf, notSupported, operationError } = require('./idl');
const { pairs } = require('./pairs');

const DEFINITIONS = { ...ciphers, ...hashes, ...pairs };
const NAMES = new Map(Object.keys(DEFINITIONS).map((name) => [name.toUpperCase(), name]));

/** @typedef {import('./idl').Algorithm} Algorithm */

/** @param {Algorithm} algorithm */
const definitionOf = ({ name }) => DEFINITIONS[name];

/**
 * Returns an algorithm under its own name, with its parameters checked.
 * @param {unknown} given
 * @param {string[]} operations the first that it has counts
 * @returns {Algorithm}
 */
function normalize(given, ...operations) {
  const name = NAMES.get(nameOf(given, 'algorithm').toUpperCase());
  const members =
    name && operations.map((each) => DEFINITIONS[name].operations[each]).find(Boolean);
  if (!members) throw notSupported('Unrecognized algorithm name');
  const parameters = dictionary(members, Object(given) === given ? given : {}, 'algorithm');
  if (parameters.memory < 8 * parameters.parallelism) {
    throw operationError('memory must be at least 8 times the degree of parallelism');
  }
  return { name, ...parameters };
}

module.exports = { definitionOf, normalize };
