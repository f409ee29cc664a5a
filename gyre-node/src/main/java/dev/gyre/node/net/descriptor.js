'use strict';

/**
 * Returns what one of the program's descriptors leads to.
 * @param {number} fd
 */
function kindOf(fd) {
  if (binding('net/link').isProvided(fd)) return 'PIPE';
  try {
    const status = require('../fs/fs').fstatSync(fd);
    if (status.isFIFO() || status.isSocket()) return 'PIPE';
    return require('../process/output').isTerminal(fd) ? 'TTY' : 'FILE';
  } catch {
    return 'UNKNOWN';
  }
}

module.exports = { kindOf };
