'use strict';
// Finds test files, and runs them: each in a process of its own, or all in this one.

const { resolve } = require('node:path');
const process = require('../process/process');
const { current } = require('./attempt');
const { failure } = require('./failures');
const { flags } = require('./settings');

/** @typedef {InstanceType<typeof import('./root').Root>} Root */

/** The runner acts on these itself, or passes them on in its own words. */
const NOT_INHERITED = (
  'test test-concurrency test-force-exit test-global-setup test-isolation test-name-pattern test-only ' +
  'test-reporter test-reporter-destination test-shard test-skip-pattern test-timeout eval print ' +
  'test-rerun-failures watch'
).split(' ');

/**
 * Returns the paths in order, or the patterns as `missing` if they are plain names and none exists.
 * @type {(patterns: string[], cwd: string) => { files: string[], missing?: string[] }}
 */
function findFiles(patterns, cwd) {
  const endings = `{js,mjs,cjs${flags['strip-types'] === false ? '' : ',ts,mts,cts'}}`;
  const usual = `**/{test,test/**/*,test-*,*[._-]test}.${endings}`;
  const exclude = (/** @type {string} */ name) =>
    name === 'node_modules' || name.endsWith('/node_modules');
  const files = require('node:fs').globSync(patterns.length > 0 ? patterns : usual, {
    cwd,
    exclude,
  });
  const isMissing =
    files.length === 0 && patterns.length > 0 && !patterns.some((each) => /[*?[{(]/.test(each));
  return { files: files.sort(), missing: isMissing ? patterns : undefined };
}

/** @type {(root: Root, file: string, options: TestOptions) => any} */
function declareFile(root, file, options) {
  const place = { line: 1, column: 1, file: resolve(root.run.settings.cwd, file) };
  const execution = root.declare('test', [file], { place, timeout: Infinity, ...options });
  // A file is not subject to what chooses among its tests.
  execution.node.isSelected = () => true;
  execution.rerun = undefined;
  return execution;
}

/** @param {TestSettings} settings */
const flagsFor = ({ timeout, only, namePatterns = [], skipPatterns = [], forceExit, reruns }) => [
  ...binding('process').flagsWithout(NOT_INHERITED),
  ...namePatterns.map((pattern) => `--test-name-pattern=${pattern}`),
  ...skipPatterns.map((pattern) => `--test-skip-pattern=${pattern}`),
  ...(timeout === Infinity ? [] : [`--test-timeout=${Math.ceil(timeout)}`]),
  ...(only ? ['--test-only'] : []),
  ...(reruns ? [`--test-rerun-failures=${reruns.file}`] : []),
  ...(forceExit ? ['--test-force-exit'] : []),
];

/**
 * @param {Root} root
 * @param {string[]} files
 * @param {{ signal?: AbortSignal, execArgv?: string[], argv?: string[], env?: object, isolation?: string }} options
 */
function runApart(root, files, { signal, execArgv = [], argv = [], env = process.env, isolation }) {
  // Files that are not isolated share one process.
  const shared = isolation === 'none' ? ['--test', '--test-isolation=none', ...files] : undefined;
  const { journal, settings } = root.run;
  /** @type {Set<number>} */
  const busyWorkers = new Set();

  /** @type {(file: string, execution: any) => Promise<void>} */
  async function runFile(file, execution) {
    let worker = 1;
    while (busyWorkers.has(worker)) worker++;
    busyWorkers.add(worker);
    const child = require('node:child_process').spawn(
      process.execPath,
      [...flagsFor(settings), ...execArgv, ...(shared ?? [file, ...argv])],
      {
        cwd: settings.cwd,
        env: { ...env, NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: `${worker}` },
      },
    );
    execution.cleanups.push(() => (busyWorkers.delete(worker), child.kill()));
    let hasTests = false;
    let hasFailures = false;
    /** @param {TestEvent} event */
    const relay = (event) => {
      if (execution.state === 'done') return;
      hasTests ||= event.type === 'test:pass' || event.type === 'test:fail';
      hasFailures ||= event.type === 'test:fail' && !event.data.todo;
      execution.relayed.push(event);
      journal.catchUp(root);
    };
    for (const name of /** @type {const} */ (['stdout', 'stderr'])) {
      const onText = (/** @type {string} */ message) =>
        relay({ type: `test:${name}`, data: { file, message } });
      const decode = require('./wire').decoder(onText, relay);
      child[name].setEncoding('utf8').on('data', decode).on('end', decode);
    }
    const [exitCode, killer] = await require('node:events').once(child, 'close');
    execution.isTransparent = exitCode === 0 ? hasTests : hasFailures;
    if (exitCode === 0) return;
    const error = failure('test failed', hasFailures ? 'subtestsFailed' : 'testCodeFailure');
    throw Object.assign(error, { exitCode, signal: killer, stack: undefined });
  }

  return Promise.all(
    (shared ? files.slice(0, 1) : files).map((file) => {
      const execution = declareFile(root, file, { signal, body: () => runFile(file, execution) });
      execution.relayed = [];
      return execution.start();
    }),
  );
}

/**
 * Loads the files in turn. No test starts until all are loaded.
 * @type {(root: Root, files: string[]) => void}
 */
function runTogether(root, files) {
  const { cwd } = root.run.settings;
  async function loadAll(/** @type {Promise<unknown>} */ gate) {
    await gate;
    for (const file of files) {
      const declared = root.node.children.length;
      const path = (root.node.filePath = resolve(cwd, file));
      const loading = current.run(root.attempt, () => require('../loader/load').load(path, cwd));
      const hasFailed = await loading.then(
        () => false,
        () => true,
      );
      // A file that fails, or that declares nothing, is itself the test.
      if (hasFailed || root.node.children.length === declared) {
        root.startInTurn(declareFile(root, file, { body: () => loading.then(() => {}) }));
      }
    }
  }
  root.holdFor(loadAll(root.gate));
}

module.exports = { findFiles, runApart, runTogether };
