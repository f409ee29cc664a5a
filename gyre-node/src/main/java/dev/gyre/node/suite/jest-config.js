'use strict';
// Jest's configuration and files, as its own packages find them.

const { dirname, resolve } = require('node:path');
const process = require('../process/process');
const { jestPackages } = require('./jest-packages');
const { loadFile, loadTypeScript } = require('./loaders');
const project = require('./project');
const { valuesOf } = require('./scripts');

const TAKES_A_VALUE =
  /^(-[ctw]|--(config|env|rootDir|maxWorkers|testTimeout|testNamePattern|testPathPatterns?|reporters|outputFile|coverage\w+|select\w+))$/;

/** Jest would read a configuration in TypeScript through ts-node. @param {string | undefined} named */
async function configArgument(named) {
  const file = named ?? project.firstFile(['jest.config.ts', 'jest.config.cts', 'jest.config.mts']);
  if (!file?.endsWith('ts')) return named;
  loadTypeScript();
  const exports = await loadFile(resolve(file));
  const given = exports.default ?? exports;
  const config = await (typeof given === 'function' ? given() : given);
  return JSON.stringify({ ...config, rootDir: resolve(dirname(file), config.rootDir ?? '') });
}

/** @type {Planner['plan']} */
async function plan({ args }, choose) {
  const need = jestPackages();
  process.env.NODE_ENV ??= 'test';
  const [timeout] = valuesOf(args, '--testTimeout');
  const argv = {
    _: [],
    config: await configArgument(valuesOf(args, '--config', '-c')[0]),
    env: valuesOf(args, '--env')[0],
    rootDir: valuesOf(args, '--rootDir')[0],
    testTimeout: timeout && Number(timeout),
    ci: args.includes('--ci'),
  };
  const { globalConfig, configs } = await need('jest-config').readConfigs(argv, [project.root]);
  const filters = [
    ...args.filter((word, at) => word[0] !== '-' && !TAKES_A_VALUE.test(args[at - 1])),
    ...valuesOf(args, '--testPathPattern', '--testPathPatterns'),
  ].map((filter) => new RegExp(filter.replace(/^\.\//, ''), 'i'));
  /** @type {(patterns: (string | RegExp)[], file: string) => boolean} */
  const matches = (patterns, file) => patterns.some((pattern) => new RegExp(pattern).test(file));

  return configs.map((/** @type {any} */ config) => {
    const { testMatch, testRegex, moduleFileExtensions } = config;
    const isMatched = need('jest-util').globsToMatcher(testMatch);
    /** @type {string[]} */
    const files = config.roots
      .flatMap(project.filesIn)
      .filter((/** @type {string} */ file) => moduleFileExtensions.includes(file.split('.').at(-1)))
      .filter((/** @type {string} */ file) => !matches(config.modulePathIgnorePatterns, file));
    const found = files
      .filter((file) => (testMatch.length > 0 ? isMatched(file) : matches(testRegex, file)))
      .filter((file) => !matches(config.testPathIgnorePatterns, file))
      .filter((file) => filters.length === 0 || matches(filters, file));
    const mocks = files.flatMap((file) => {
      const [, name] = /\/__mocks__\/(.*)\.\w+$/.exec(file) ?? [];
      return name ? [[name, file]] : [];
    });
    return { files: choose(found), settings: { globalConfig, config, mocks } };
  });
}

module.exports = { plan };
