'use strict';

const { createConsole } = require('./internal/console/console');
const { defineLazy } = require('./internal/lazy');
const output = require('./internal/process/output');

/**
 * @param {1 | 2} fd
 * @returns {import('./internal/console/console').Sink}
 */
const sink = (fd) => ({
  write: (text) => output.print(fd, text),
  hasColors: () => require('./internal/console/colors').standardHasColors(fd),
  stream: () => (fd === 1 ? process.stdout : process.stderr),
});

const console = createConsole(sink(1), sink(2));
Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
defineLazy(console, { Console: () => require('./internal/console/class').Console });

module.exports = console;
