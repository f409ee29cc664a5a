'use strict';
// The deprecation warnings of fs, in the words that programs and logs know them by.

const MESSAGES = {
  DEP0135: (/** @type {string} */ name) => `${name}.prototype.open() is deprecated`,
  DEP0176: (/** @type {string} */ name) =>
    `fs.${name} is deprecated, use fs.constants.${name} instead`,
  DEP0180: () => 'fs.Stats constructor is deprecated.',
  DEP0187: () => 'Passing invalid argument types to fs.existsSync is deprecated',
};

const given = new Set();

/** @param {keyof MESSAGES} code */
function warnOf(code, name = '') {
  if (given.has(code)) return;
  given.add(code);
  process.emitWarning(MESSAGES[code](name), 'DeprecationWarning', code);
}

module.exports = { warnOf };
