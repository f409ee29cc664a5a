'use strict';
// run(), and the --test command that is built on the same steps.

const { invalidArgValue, notBuilt } = require('../errors/errors');
const validate = require('../errors/validate');
const process = require('../process/process');
const { findFiles, runApart, runTogether } = require('./files');
const { Root } = require('./root');
const { flags, isChild, patternsFrom, rerunsFrom, settingsFromFlags } = require('./settings');
const { concurrencyFrom, timeoutFrom } = require('./tree');

const debug = require('node:util').debuglog('test_runner');

const spareCores = () => Math.max(require('node:os').availableParallelism() - 1, 1);

/**
 * Returns a test of whether a file's place in the list is in the shard.
 * @type {(shard: any) => (file: string, at: number) => boolean}
 */
function shardFilter(shard) {
  if (shard === undefined || shard === null) return () => true;
  validate.validateObject(shard, 'options.shard');
  const { index, total } = shard;
  validate.validateInteger(total, 'options.shard.total', 1);
  validate.validateInteger(index, 'options.shard.index', 1, total);
  return (_, at) => at % total === index - 1;
}

/** @param {TestOptions} options */
function checkOptions(options) {
  validate.validateObject(options, 'options');
  /** @type {[AnyFunction, string][]} */
  const checks = [
    [validate.validateArray, 'files globPatterns argv execArgv'],
    [validate.validateBoolean, 'watch forceExit only coverage'],
    [validate.validateString, 'cwd globalSetupPath rerunFailuresFilePath'],
    [validate.validateFunction, 'setup'],
    [validate.validateObject, 'env'],
    [validate.validateAbortSignal, 'signal'],
  ];
  for (const [check, names] of checks) {
    for (const name of names.split(' '))
      if ((options[name] ?? null) !== null) check(options[name], `options.${name}`);
  }
  const { files, globPatterns, watch, forceExit, shard, isolation = 'process' } = options;
  validate.validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  if (globPatterns?.length > 0 && files?.length > 0) {
    throw invalidArgValue(
      'options.globPatterns',
      globPatterns,
      "is not supported when specifying 'options.files'",
    );
  }
  if (watch && forceExit)
    throw invalidArgValue('options.forceExit', watch, 'is not supported with watch mode');
  if (watch && shard)
    throw invalidArgValue('options.shard', watch, 'shards not supported with watch mode');
  for (const name of ['coverage', 'inspectPort', 'randomize']) {
    if (options[name]) throw notBuilt(`The ${name} option of test.run`);
  }
  if (watch && options.rerunFailuresFilePath)
    throw invalidArgValue(
      'options.rerunFailuresFilePath',
      watch,
      'is not supported with watch mode',
    );
}

/** @param {TestOptions} [options] */
function run(options = {}) {
  checkOptions(options);
  const { cwd = process.cwd(), isolation, signal } = options;
  const isTogether = isolation === 'none' && !options.watch;
  const inShard = shardFilter(options.shard);
  const root = new Root({
    cwd,
    timeout: timeoutFrom(options.timeout, Infinity),
    concurrency: isTogether ? 1 : concurrencyFrom(options.concurrency, 1, spareCores()),
    only: options.only === true,
    heedsOnly: isTogether,
    namePatterns: patternsFrom(options.testNamePatterns, 'options.testNamePatterns'),
    skipPatterns: patternsFrom(options.testSkipPatterns, 'options.testSkipPatterns'),
    now: process.hrtime.bigint,
    hasPlaces: true,
    forceExit: options.forceExit === true,
    globalSetup: options.globalSetupPath,
    reruns: rerunsFrom(options.rerunFailuresFilePath, cwd),
  });
  const { stream } = root.run.journal;
  if (isChild() && !isTogether) {
    process.emitWarning(
      'node:test run() is being called recursively within a test file. skipping running files.',
    );
    root.close();
    return stream;
  }
  /** @returns {string[]} */
  const files = () =>
    (options.files ?? findFiles(options.globPatterns ?? [], cwd).files).filter(inShard);
  root.holdFor(Promise.resolve(options.setup?.(stream)));
  if (isTogether) {
    root.ownProcess();
    runTogether(root, files());
    if (signal) require('node:events').addAbortListener(signal, () => root.close());
    return stream;
  }
  /** @returns {Promise<any>} */
  const runAll = () =>
    options.watch
      ? require('./watch').watch(root, files, options)
      : runApart(root, files(), options);
  root.gate
    .then(runAll)
    .then(() => root.close())
    .catch((error) => stream.destroy(error));
  return stream;
}

/** @param {string | undefined} text */
function shardFromFlag(text) {
  if (text === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined)
    throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

/**
 * Serves `gyre --test`.
 * @param {string[]} patterns
 */
function main(patterns) {
  const brief = binding('suite').brief();
  if (brief !== undefined) return require('../suite/main').start(brief);
  const isolation = flags['test-isolation'];
  const isTogether = isolation === 'none' && !flags.watch;
  const concurrency = isTogether ? 1 : Number(flags['test-concurrency']) || true;
  const settings = {
    ...settingsFromFlags(),
    concurrency: concurrencyFrom(concurrency, 1, spareCores()),
  };
  debug('settings: %o', { concurrency, timeout: settings.timeout, patterns });
  const inShard = shardFilter(shardFromFlag(flags['test-shard']));
  const { files, missing } = findFiles(patterns, settings.cwd);
  if (missing) {
    process.stderr.write(`Could not find '${missing.join(', ')}'\n`);
    return void (process.exitCode = 1);
  }
  const harness = require('./harness');
  const root = isTogether ? harness.processRoot() : harness.startReporting(settings);
  for (const name of ['SIGINT', 'SIGTERM']) root.listen(name, () => root.interrupt());
  if (isTogether) return runTogether(root, files.filter(inShard));
  const find = () => findFiles(patterns, settings.cwd).files;
  /** @returns {Promise<any>} */
  const runAll = () =>
    flags.watch
      ? require('./watch').watch(root, find, { isolation })
      : runApart(root, files.filter(inShard), {});
  root.gate.then(runAll).then(() => root.close());
}

module.exports = { main, run };
