'use strict';
// Warns when a worker that closes its descriptors at its end has lost track of one.

const process = require('../process/process');

/** @type {Set<number>} */
const open = new Set();

module.exports = {
  /** @param {number} fd */
  opened(fd) {
    if (open.has(fd)) process.emitWarning(`File descriptor ${fd} opened in unmanaged mode twice`);
    open.add(fd);
  },

  /** @param {number} fd */
  closed(fd) {
    if (open.delete(fd)) return;
    process.emitWarning(`File descriptor ${fd} closed but not opened in unmanaged mode`);
  },
};
