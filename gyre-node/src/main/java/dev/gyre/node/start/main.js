'use strict';
// The life of a process, as Lifecycle.java drives it. Events go through whatever process.emit is
// at the time, because packages replace it to hear them.

const { links } = require('../lazy/lazy');
const process = require('../process/process');

require('./globals');

links.esm = () => require('../loader/esm');

const flagged = () => require('../loader/entry-flags');
const failures = () => require('../process/uncaught');
const rejections = () => require('../process/rejections');
/** @type {typeof process._fatalException} Programs wrap it, to see each uncaught error first. */
process._fatalException = (error, isRejection) => failures().offer(error, isRejection);

process._getActiveRequests = () => require('../process/resources').getActiveRequests();
process._getActiveHandles = () => require('../process/resources').getActiveHandles();
process._rawDebug = (...args) =>
  require('../process/output').write(2, `${require('node:util').format(...args)}\n`);

const exitCode = () => Number(process.exitCode ?? 0);

module.exports = {
  main() {
    const { entry, hasFlags, isForked } = binding('process');
    const [kind, text] = entry;
    if (kind === 'hosted') return require('../embed/host').start();
    const { runEntry, setArgv } = require('../loader/entry');
    setArgv(kind, text);
    if (isForked) require('../child/forked').connect();
    if (hasFlags) {
      require('./flags').startWith((byImport) => flagged().runFlagged(kind, text, byImport));
    } else runEntry(kind, text, (name, code) => flagged().runText(name, code));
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
  unhandledRejection: (promise, reason) => rejections().unhandledRejection(promise, reason),

  /** @type {(promise: Promise<unknown>) => void} */
  rejectionHandled: (promise) => rejections().rejectionHandled(promise),
};
