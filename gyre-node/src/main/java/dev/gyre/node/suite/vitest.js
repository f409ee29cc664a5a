'use strict';
// Drives Vitest's runner, matchers and spies, which are JavaScript, with no Vite beneath them.

const { readFileSync } = require('node:fs');
const { basename, dirname, join, resolve } = require('node:path');
const { load } = require('../loader/load');
const process = require('../process/process');
const project = require('./project');
const report = require('./report');
const { noteLoaded } = require('./state');
const { Mocker } = require('./vitest-mocker');
const { Modules } = require('./vitest-modules');

const conductor = binding('suite');

const GLOBALS =
  'suite test describe it chai expect assert expectTypeOf assertType vitest vi beforeAll afterAll beforeEach afterEach aroundAll aroundEach onTestFinished onTestFailed';

const nothing = async () => {};

/** Reads snapshots, and keeps none. */
const snapshotEnvironment = {
  getVersion: () => '1',
  getHeader: () => '',
  resolvePath: async (/** @type {string} */ file) =>
    join(dirname(file), '__snapshots__', `${basename(file)}.snap`),
  /** @type {(file: string, raw: string) => Promise<string>} */
  resolveRawPath: async (file, raw) => resolve(dirname(file), raw),
  readSnapshotFile: async (/** @type {string} */ file) =>
    project.isFile(file) ? readFileSync(file, 'utf8') : null,
  saveSnapshotFile: nothing,
  removeSnapshotFile: nothing,
};

/** @param {any} test the `test` of the project's configuration */
const configFrom = (test) => ({
  ...{ testTimeout: 5_000, hookTimeout: 10_000, maxConcurrency: 5, expect: {}, tags: [] },
  ...test,
  ...{ allowOnly: true, passWithNoTests: true, snapshotSerializers: [] },
  experimental: { importDurations: { limit: 0 } },
  sequence: { hooks: 'stack', setupFiles: 'list', ...test.sequence, shuffle: false, seed: 1 },
  fakeTimers: { loopLimit: 10_000, shouldClearNativeTimers: true, ...test.fakeTimers },
  snapshotOptions: {
    updateSnapshot: 'new',
    snapshotFormat: { ...test.snapshotFormat },
    snapshotEnvironment,
  },
});

/** @type {(name: string, value: unknown) => void} */
const setGlobal = (name, value) =>
  void Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });

/**
 * Returns a class of runner that runs the wanted tests, and tells of them.
 * @type {(Base: any, modules: InstanceType<typeof Modules>) => any}
 */
const reporting = (Base, modules) =>
  class extends Base {
    /** @type {Map<any, string>} */
    #names = new Map();
    /** The tests that are to run and have not been reported. @type {Set<any>} */
    #due = new Set();

    /** @type {(name: string, attributes: any, work?: AnyFunction) => unknown} */
    trace = (_, attributes, work) => (work ?? attributes)();

    /** @param {string} file */
    importFile(file) {
      return modules.actual(modules.resolve(file, join(project.root, '_')));
    }

    /** @param {any[]} files */
    onCollected([file]) {
      noteLoaded(globalThis);
      this.#names = report.select(file, {
        childrenOf: (task) => task.tasks,
        titleOf: (task) => task.name,
        lineOf: (task) => task.location?.line ?? 0,
        keep: (suite, kept) => (suite.tasks = kept),
      });
      for (const [task, id] of this.#names) {
        if (task.tasks) continue;
        if (task.mode === 'run' || task.mode === 'queued') this.#due.add(task);
        else report.skipped(id);
      }
    }

    /** @param {any} test */
    #tell(test) {
      const id = /** @type {string} */ (this.#names.get(test));
      if (!this.#due.delete(test)) return;
      if (test.result?.state === 'fail') report.failed(id, test.result.errors?.[0]);
      else if (test.result?.state === 'pass') report.passed(id);
      else report.skipped(id);
    }

    /** Nothing is called for a test that skips itself. */
    #sweep() {
      for (const test of this.#running) if (test.result?.state === 'skip') this.#tell(test);
      this.#running = this.#running.filter((test) => this.#due.has(test));
    }

    /** @type {any[]} */
    #running = [];

    /** @param {any} suite */
    onBeforeRunSuite(suite) {
      this.#sweep();
      if (suite.mode === 'run') conductor.entered(/** @type {string} */ (this.#names.get(suite)));
      return super.onBeforeRunSuite(suite);
    }

    /** @param {any} test */
    onBeforeRunTask(test) {
      this.#sweep();
      if (this.#due.has(test)) {
        this.#running.push(test);
        conductor.began(/** @type {string} */ (this.#names.get(test)));
      }
      return super.onBeforeRunTask(test);
    }

    /** @param {any} test */
    onAfterRunTask(test) {
      this.#tell(test);
      return super.onAfterRunTask(test);
    }

    /** @param {any} suite */
    onAfterRunSuite(suite) {
      this.#sweep();
      const [error] = suite.result?.errors ?? [];
      /** @type {(task: any) => boolean} */
      const isWithin = (task) => task && (task === suite || isWithin(task.suite));
      const left = [...this.#due].filter((test) => suite === test.file || isWithin(test));
      for (const test of left) {
        if (error) test.result = { state: 'fail', errors: [error] };
        this.#tell(test);
      }
      if (error && left.length === 0) report.troubled(error);
      suite.isTold = true;
      return super.onAfterRunSuite(suite);
    }
  };

/** @type {Driver['open']} */
async function open(file, { test, setupFiles, globalSetup, aliases, define, plugins }) {
  const folder = project.needPackage('vitest');
  const need = (/** @type {string} */ name) => /** @type {Promise<any>} */ (load(name, folder));
  const modules = new Modules(aliases);
  const config = configFrom({ ...test, setupFiles });
  const [, environment = test.environment ?? 'node'] =
    /@(?:vitest|jest)-environment\s+([\w-]+)/.exec(project.read(file)) ?? [];
  Object.assign(process.env, { TEST: 'true', VITEST: 'true', MODE: 'test', VITEST_POOL_ID: '1' });
  Object.assign(process.env, {
    VITEST_WORKER_ID: '1',
    SSR: '1',
    DEV: '1',
    BASE_URL: '/',
    ...test.env,
  });
  process.env.NODE_ENV ??= 'test';
  const state = {
    ...{ config, filepath: file, ctx: { pool: 'forks' }, environment: { name: environment } },
    ...{ moduleCache: modules, evaluatedModules: modules, resolvingModules: new Set() },
    ...{ metaEnv: process.env, providedContext: { ...test.provide }, onCleanup() {} },
    rpc: new Proxy({}, { get: () => nothing }),
  };
  setGlobal('__vitest_worker__', state);
  setGlobal('__vitest_required__', {
    util: require('node:util'),
    timers: require('node:timers'),
    timersPromises: require('node:timers/promises'),
  });

  // The runner takes this timer as it loads, only to batch its news for a parent process.
  const { setTimeout } = globalThis;
  Object.assign(globalThis, { setTimeout: () => 0 });
  const { startTests } = await need('@vitest/runner').finally(() =>
    Object.assign(globalThis, { setTimeout }),
  );
  (await need('@vitest/utils/timers').catch(() => need('@vitest/utils'))).setSafeTimers();
  const vitest = await need('vitest');
  const Runner = reporting(
    vitest.TestRunner ?? (await need('vitest/runners')).VitestTestRunner,
    modules,
  );
  const spies = await need('@vitest/spy');
  const automock = project.requireAt(join(folder, 'package.json')).bind(null, '@vitest/mocker');
  const mocker = new Mocker(modules, (object, into, type) => {
    const globalConstructors = { Object, Function, RegExp, Array, Map };
    return automock().mockObject({ ...spies, type, globalConstructors }, object, into);
  });
  setGlobal('__vitest_mocker__', mocker);
  if (environment !== 'node') {
    const { builtinEnvironments } = await need('vitest/environments');
    await builtinEnvironments[environment].setup(globalThis, test.environmentOptions ?? {});
  }
  Object.assign(vitest.chai.config, test.chaiConfig);
  for (const name of test.globals ? GLOBALS.split(' ') : [])
    Reflect.set(globalThis, name, vitest[name]);
  for (const [name, value] of Object.entries(define)) {
    const given =
      typeof value === 'string' ? require('node:vm').runInThisContext(`(${value})`) : value;
    const [, variable] = /^(?:import\.meta|process)\.env\.(.*)/.exec(name) ?? [];
    Reflect.set(variable ? process.env : globalThis, variable ?? name, given);
  }
  process.exit = (code) => {
    throw new Error(`process.exit unexpectedly called with "${code}"`);
  };
  let isRunning = false;
  for (const event of ['uncaughtException', 'unhandledRejection']) {
    // Vitest leaves such an error to a listener of the test's own.
    process.on(
      event,
      (error) => isRunning && process.listenerCount(event) === 1 && report.troubled(error),
    );
  }

  return async () => {
    const { vi } = vitest;
    vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs().resetConfig();
    spies.mocks?.clear();
    modules.clear();
    mocker.reset();
    if (plugins.length > 0)
      conductor.lacks(`Gyre does not run Vite's plugins (${plugins.join(', ')})`);
    config.includeTaskLocation = conductor.describes();
    const runner = new Runner(config);
    const teardowns = [];
    for (const each of globalSetup) {
      const { default: main, setup = main, teardown } = await runner.importFile(each);
      /** @type {(key: string, value: unknown) => void} */
      const provide = (key, value) => void (state.providedContext[key] = value);
      teardowns.unshift(await setup?.({ provide, config }), teardown);
    }
    modules.clear();
    isRunning = true;
    const [task] = await startTests([file], runner).finally(() => (isRunning = false));
    if (!task.isTold && task.result?.errors) report.troubled(task.result.errors[0]);
    for (const teardown of teardowns) if (typeof teardown === 'function') await teardown();
  };
}

module.exports = { open };
