'use strict';
// Keeps what one call does wrong from the other calls of its runtime.

const process = require('../process/process');
const { survivor } = require('../process/uncaught');

const java = binding('embed');

/** Unwinds the code that called process.exit, while its runtime goes on for a while. */
const exiting = new Error('process.exit() was called, and waits for the other calls to end');

survivor.take = (error, report) => {
  if (error !== exiting && !java.blame(error)) require('../process/output').write(2, report());
};

const exitNow = process.exit;

process.exit = function exit(...code) {
  if (code.length > 0) process.exitCode = code[0];
  if (!process._exiting && java.putOffExit(Number(process.exitCode ?? 0), exitNow)) throw exiting;
  return exitNow();
};
