'use strict';

const { print } = require('./internal/process/output');

/** @param {unknown[]} args */
const format = (args) =>
  args.length === 1 && typeof args[0] === 'string'
    ? args[0]
    : require('./internal/inspect').format(...args);

module.exports = {
  log: (/** @type {unknown[]} */ ...args) => print(1, `${format(args)}\n`),
  error: (/** @type {unknown[]} */ ...args) => print(2, `${format(args)}\n`),
};
