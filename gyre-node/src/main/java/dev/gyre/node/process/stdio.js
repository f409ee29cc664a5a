'use strict';
// Chooses the class of each standard stream.

const { isTerminal, streams } = require('./output');

const createInput = () =>
  isTerminal(0) ? new (require('./terminal').ReadStream)(0) : new (require('./stdin').Input)(0);

/** @param {1 | 2} fd */
const createOutput = (fd) =>
  (streams[fd] = isTerminal(fd)
    ? require('./terminal').createOutput(fd)
    : new (require('./stdout').StandardStream)(fd));

module.exports = { createInput, createOutput };
