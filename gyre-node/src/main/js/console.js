'use strict';

const { createConsole } = require('./internal/console/console');
const { defineLazy } = require('./internal/lazy');
const output = require('./internal/process/output');

/** @param {1 | 2} fd */
function sink(fd) {
  /** @type {import('./internal/console/console').Sink} */
  const self = {
    write: (text) => output.print(fd, text),
    hasColors: () => require('./internal/console/colors').standardHasColors(fd),
    stream: () => (fd === 1 ? process.stdout : process.stderr),
    redirect(stream) {
      const { toSink } = require('./internal/console/class');
      Object.assign(self, toSink(stream, fd === 1 ? 'stdout' : 'stderr', {}));
    },
  };
  return self;
}

const console = createConsole(sink(1), sink(2));
Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
defineLazy(console, { Console: () => require('./internal/console/class').Console });

module.exports = console;
