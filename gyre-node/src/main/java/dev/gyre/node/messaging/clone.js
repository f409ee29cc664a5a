'use strict';

const { requireArguments } = require('../web/interface');
const { isSequence, pack, unpack } = require('./parcel');

/** @param {string} reason */
const invalid = (reason) =>
  require('../errors/errors').coded(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `Failed to execute 'structuredClone': ${reason}`,
  );

/**
 * @param {unknown} value
 * @param {{ transfer?: unknown } | null} [options]
 */
function structuredClone(value, options = undefined) {
  requireArguments(arguments.length, 'value');
  if (options !== undefined && options !== null && Object(options) !== options) {
    throw invalid('Options cannot be converted to a dictionary');
  }
  const { transfer = [] } = options ?? {};
  if (!isSequence(transfer)) throw invalid('transfer in Options can not be converted to sequence.');
  return unpack(pack(value, [...transfer])).pop();
}

module.exports = { structuredClone };
