'use strict';
// Runs jest-circus, which is made to run once in an environment, as often as there are passes.

const { dirname, join } = require('node:path');
const process = require('../process/process');
const project = require('./project');
const report = require('./report');

const conductor = binding('suite');

/** @type {any[]} */
const STRAY_EVENTS = ['uncaughtException', 'unhandledRejection', 'rejectionHandled'];

/**
 * Returns a handler of jest-circus's events that runs the wanted tests, and tells of them.
 * @type {(file: string, startsConcurrentEarly: boolean) => (event: any, state: any) => void}
 */
function follower(file, startsConcurrentEarly) {
  /** @type {Map<any, string>} */
  let names = new Map();
  const running = new Set();
  /** @param {any} test */
  const begin = (test) =>
    running.has(test) || (running.add(test), conductor.began(`${names.get(test)}`));
  return ({ name, test, describeBlock }, state) => {
    const id = `${names.get(test)}`;
    if (name === 'run_start') {
      running.clear();
      names = report.select(state.rootDescribeBlock, {
        childrenOf: (node) => node.children,
        titleOf: (node) => node.name,
        lineOf: (node) => report.lineIn(node.asyncError.stack, file),
        keep: (block, kept) => (block.children = kept),
      });
    } else if (name === 'run_describe_start') {
      conductor.entered(`${names.get(describeBlock)}`);
      if (!startsConcurrentEarly || describeBlock.parent) return;
      for (const each of names.keys()) if (each.concurrent && each.mode !== 'skip') begin(each);
    } else if (name === 'test_started' || name === 'test_fn_start') begin(test);
    else if (name === 'test_skip' || name === 'test_todo') report.skipped(id);
    else if (name === 'test_done') {
      running.delete(test);
      if (test.errors.length === 0) report.passed(id);
      else report.failed(id, .../** @type {[unknown, unknown]} */ ([test.errors[0]].flat()));
    }
  };
}

/** @param {{ config: any, globalConfig: any, environment: any, runtime: any, testPath: string }} parts */
async function startCircus(parts) {
  const { config, globalConfig, environment, runtime, testPath } = parts;
  const folder = dirname(project.requireAt(config.testRunner).resolve('jest-circus'));
  const before30 = join(folder, 'legacy-code-todo-rewrite/jestAdapterInit.js');
  const isBefore30 = project.isFile(before30);
  const handleOwn = environment.handleTestEvent?.bind(environment);
  const follow = follower(testPath, isBefore30);
  /** @type {any} */
  let state;
  /** @type {(event: any, state: any) => unknown} */
  environment.handleTestEvent = (event, current) => {
    follow(event, (state = current));
    return handleOwn?.(event, state);
  };
  const adapter = runtime.requireInternalModule(
    isBefore30 ? before30 : join(folder, 'jestAdapterInit.js'),
  );
  const { globals, snapshotState } = await adapter.initialize({
    ...parts,
    parentProcess: process,
    localRequire: runtime.requireModule.bind(runtime),
    setGlobalsForRuntime: runtime.setGlobalsForRuntime.bind(runtime),
  });
  const pristine = { ...state };
  const listeners = STRAY_EVENTS.flatMap((name) =>
    process.listeners(name).map((each) => ({ name, each })),
  );
  return {
    globals,
    reset() {
      const top = { ...pristine.rootDescribeBlock, children: [], hooks: [], tests: [] };
      Object.assign(state, pristine, {
        rootDescribeBlock: top,
        currentDescribeBlock: top,
        unhandledErrors: [],
      });
      snapshotState.clear();
    },
    /** Returns the errors that were no test's. */
    async run() {
      await adapter.runAndTransformResultsToJestFormat({
        ...parts,
        globalConfig: { ...globalConfig, noStackTrace: true },
      });
      // Jest would now end the environment, so what the tests have left fails nothing.
      for (const { name, each } of listeners) process.off(name, each).on(name, each);
      return state.unhandledErrors;
    },
  };
}

module.exports = { startCircus };
