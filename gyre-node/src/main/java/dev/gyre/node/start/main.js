'use strict';
// The life of a process, as Lifecycle.java drives it. Events go through whatever process.emit is
// at the time, because packages replace it to hear them.

const { links } = require('../lazy/lazy');
const process = require('../process/process');

require('./globals');

links.esm = () => require('../loader/esm');

const failures = () => require('../process/uncaught');
const exitCode = () => Number(process.exitCode ?? 0);

module.exports = {
  main() {
    const [kind, text] = binding('process').entry;
    if (kind === 'hosted') require('../embed/host').start();
    else require('../loader/entry').runEntry(kind, text);
  },

  beforeExit() {
    process.emit('beforeExit', exitCode());
  },

  exit() {
    links.onStall?.();
    process._exiting = true;
    process.emit('exit', exitCode());
  },

  exitCode,

  /** @type {(error: unknown, site: Site | undefined) => void} */
  uncaughtException: (error, site) => failures().uncaught(error, site, 'uncaughtException'),

  /** @type {(promise: Promise<unknown>, reason: unknown) => void} */
  unhandledRejection: (promise, reason) => failures().unhandledRejection(promise, reason),

  /** @type {(promise: Promise<unknown>) => void} */
  rejectionHandled: (promise) => failures().rejectionHandled(promise),
};
