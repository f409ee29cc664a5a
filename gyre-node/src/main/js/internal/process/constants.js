'use strict';
// os.constants

const { codes } = require('../errno');
const { signals } = require('./signals');

/** Numbers beyond these are libuv's own, not the system's. */
const SYSTEM_ERRORS = 1000;

const errno = Object.fromEntries(
  Object.entries(codes)
    .map(([code, [number]]) => /** @type {const} */ ([code, -number]))
    .filter(([, number]) => number < SYSTEM_ERRORS),
);

module.exports = { errno, signals: Object.freeze(signals) };
