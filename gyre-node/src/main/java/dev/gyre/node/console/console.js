'use strict';

const { createConsole } = require('./core');
const { defineLazy } = require('../lazy/lazy');
const output = require('../process/output');

/** @param {1 | 2} fd */
function sink(fd) {
  /** @type {import('./core').Sink} */
  const self = {
    write: (text) => output.print(fd, text),
    hasColors: () => require('./colors').standardHasColors(fd),
    stream: () => (fd === 1 ? process.stdout : process.stderr),
    redirect(stream) {
      const { toSink } = require('./class');
      Object.assign(self, toSink(stream, fd === 1 ? 'stdout' : 'stderr', {}));
    },
  };
  return self;
}

const console = createConsole(sink(1), sink(2));
Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
defineLazy(console, { Console: () => require('./class').Console });

module.exports = console;
