'use strict';

const { defineLazy } = require('./internal/lazy');
const { isTerminal } = require('./internal/process/output');

/** @param {number} fd */
const isatty = (fd) => Number.isInteger(fd) && isTerminal(fd);

const tty = { isatty };
defineLazy(tty, {
  WriteStream: () => require('./internal/process/terminal').WriteStream,
  ReadStream: () => require('./internal/process/terminal').ReadStream,
});

module.exports = tty;
