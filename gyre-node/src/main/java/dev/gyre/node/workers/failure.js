'use strict';

const process = require('../process/process');
const { describe } = require('./errors');
const { control } = require('./thread');

/**
 * Ends a worker whose error nothing caught. Its parent gets the error, and nothing is printed.
 * @param {unknown} error
 */
function fail(error) {
  control().say('error', describe(error));
  // A listener for uncaughtException threw.
  if (!process._exiting) {
    process._exiting = true;
    process.exitCode = 1;
    try {
      process.emit('exit', 1);
    } catch {
      // The first error is the one to tell of.
    }
  }
  binding('process').exit(Number(process.exitCode ?? 1));
}

module.exports = { fail };
