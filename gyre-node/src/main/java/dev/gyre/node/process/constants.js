'use strict';
// os.constants

const { codes } = require('../errors/errno');
const { signals } = require('./signals');

/** Numbers beyond these are libuv's own, not the system's. */
const SYSTEM_ERRORS = 1000;

const errno = Object.fromEntries(
  Object.entries(codes)
    .map(([code, [number]]) => /** @type {const} */ ([code, -number]))
    .filter(([, number]) => number < SYSTEM_ERRORS),
);

/** Those of the system that libuv has no name for. */
const OTHER_ERRORS = {
  ...{ ECHILD: 10, EWOULDBLOCK: 11, EDOM: 33, EDEADLK: 35, ENOLCK: 37, ENOMSG: 42, EIDRM: 43 },
  ...{ ENOSTR: 60, ETIME: 62, ENOSR: 63, ENOLINK: 67, EMULTIHOP: 72, EBADMSG: 74 },
  ...{ EOPNOTSUPP: 95, ENETRESET: 102, EINPROGRESS: 115, ESTALE: 116, EDQUOT: 122 },
};

module.exports = {
  dlopen: { RTLD_LAZY: 1, RTLD_NOW: 2, RTLD_GLOBAL: 256, RTLD_LOCAL: 0, RTLD_DEEPBIND: 8 },
  errno: { ...errno, ...OTHER_ERRORS },
  signals: Object.freeze({ __proto__: null, ...signals }),
  priority: {
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};
