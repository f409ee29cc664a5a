'use strict';
// What the command line says about tests.

const { invalidArgValue } = require('../errors/errors');
const process = require('../process/process');

const { flags, entry } = binding('process');

/** Whether this process runs one file for a runner in another. */
const isChild = () => process.env.NODE_TEST_CONTEXT !== undefined;

/**
 * A pattern is a regular expression, its source, or a literal in a string.
 * @type {(given: unknown, name: string) => RegExp[] | undefined}
 */
function patternsFrom(given, name) {
  if (given === undefined || given === null) return undefined;
  return [given].flat().map((pattern, at) => {
    if (require('../reflect/kind').isRegExp(pattern)) return pattern;
    if (typeof pattern !== 'string') {
      throw require('../errors/errors').invalidArgType(
        `${name}[${at}]`,
        ['string', 'RegExp'],
        pattern,
      );
    }
    const [, source = pattern, letters] = /^\/(.*)\/([a-z]*)$/.exec(pattern) ?? [];
    try {
      return new RegExp(source, letters);
    } catch (error) {
      throw invalidArgValue(
        name,
        pattern,
        `is an invalid regular expression. ${Object(error).message}`,
      );
    }
  });
}

/** @type {(file: string | undefined, cwd: string) => TestSettings['reruns']} */
const rerunsFrom = (file, cwd) => (file ? new (require('./reruns').Reruns)(file, cwd) : undefined);

/** @returns {TestSettings} */
const settingsFromFlags = () => ({
  cwd: process.cwd(),
  timeout: Number(flags['test-timeout']) || Infinity,
  concurrency: 1,
  only: flags['test-only'] === true,
  heedsOnly: flags['test-only'] === true || !isChild(),
  namePatterns: patternsFrom(flags['test-name-pattern'], '--test-name-pattern'),
  skipPatterns: patternsFrom(flags['test-skip-pattern'], '--test-skip-pattern'),
  now: process.hrtime.bigint,
  hasPlaces: true,
  forceExit: flags['test-force-exit'] === true,
  globalSetup: isChild() ? undefined : flags['test-global-setup'],
  reruns: rerunsFrom(flags['test-rerun-failures'], process.cwd()),
});

module.exports = {
  flags,
  isChild,
  isCommand: entry[0] === 'tests',
  patternsFrom,
  rerunsFrom,
  settingsFromFlags,
};
