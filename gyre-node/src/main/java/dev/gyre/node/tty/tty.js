'use strict';

const { defineLazy } = require('../lazy/lazy');
const { isTerminal } = require('../process/output');

/** @param {number} fd */
const isatty = (fd) => Number.isInteger(fd) && isTerminal(fd);

const tty = { isatty };
defineLazy(tty, {
  WriteStream: () => require('../process/terminal').WriteStream,
  ReadStream: () => require('../process/terminal').ReadStream,
});

module.exports = tty;
