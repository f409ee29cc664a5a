'use strict';
// Drives Jest's runtime and environment. One environment serves every pass.

const process = require('../process/process');
const { startCircus } = require('./jest-circus');
const { jestPackages, loadRuntime } = require('./jest-packages');
const { transformerFor } = require('./jest-transform');
const { loadFile, loadTypeScript } = require('./loaders');
const project = require('./project');
const report = require('./report');
const { noteLoaded, noteState } = require('./state');

const conductor = binding('suite');

const MOCK_TABLES = /explicit|factories|virtual|mockMetaData|should.*mock|onGenerateMock/i;
const SET_BY_A_FILE = 'TEST_TIMEOUT_SYMBOL RETRY_TIMES WAIT_BEFORE_RETRY RETRY_IMMEDIATELY';

/** Loads a module of the project's outside the sandbox. @param {string} file */
async function loadOutside(file) {
  if (/\.[cm]?ts$/.test(file)) loadTypeScript();
  const exports = await loadFile(file);
  return exports.default ?? exports;
}

/** @type {(need: any, file: string, settings: any) => Promise<any>} */
async function environmentFor(need, file, { globalConfig, config }) {
  const docblock = project.requireAt(need.resolve('jest-runner'))('jest-docblock');
  const pragmas = docblock.parse(docblock.extract(project.read(file)));
  const named = pragmas['jest-environment'];
  const Environment = await loadOutside(
    named
      ? need('jest-resolve').resolveTestEnvironment({
          ...{ rootDir: config.rootDir, testEnvironment: named },
          requireResolveFunction: project.requireAt(need.resolve('jest-runner')).resolve,
        })
      : config.testEnvironment,
  );
  const testEnvironmentOptions = {
    ...config.testEnvironmentOptions,
    ...JSON.parse(pragmas['jest-environment-options'] ?? '{}'),
  };
  const environment = new Environment(
    { globalConfig, projectConfig: { ...config, testEnvironmentOptions } },
    { console, docblockPragmas: pragmas, testPath: file },
  );
  environment.global.console = new console.Console(process.stdout, process.stderr);
  // Only the first realm's generator is seeded.
  require('node:vm').runInContext('Math', environment.getVmContext()).random = Math.random;
  return environment;
}

/** Has the runtime evaluate the project's modules anew, and forget its mocks. @param {any} runtime */
function forget(runtime) {
  const tables = Object.entries(runtime.mockState ?? runtime).filter(([name]) =>
    MOCK_TABLES.test(name),
  );
  const registry = runtime.registries?.moduleRegistry ?? runtime._moduleRegistry;
  // A package may hold on to a mock, or to a module that the project's mocks led it to.
  const hadMocks = tables.some(([name, table]) => /explicit/.test(name) && table.size > 0);
  const kept = hadMocks ? [] : [...registry].filter(([file]) => !project.isOwn(file));
  runtime.restoreAllMocks();
  runtime.resetModules();
  for (const [, table] of tables) table?.clear?.();
  for (const [file, module] of kept) registry.set(file, module);
}

/** @type {Driver['open']} */
async function open(file, settings) {
  const { globalConfig, config, mocks } = settings;
  const need = jestPackages();
  process.env.NODE_ENV ??= 'test';
  process.env.JEST_WORKER_ID = '1';
  const environment = await environmentFor(need, file, settings);
  const Runtime = loadRuntime(need);
  const manual = new Map(mocks);
  const resolver = Runtime.createResolver(config, {
    ...{ getModule: () => null, getPackage: () => null },
    getMockModule: (/** @type {string} */ name) => manual.get(name) ?? manual.get(`${name}/index`),
  });
  const coverage = { collectCoverage: false, collectCoverageFrom: [], coverageProvider: 'babel' };
  const runtime = new Runtime(
    config,
    environment,
    resolver,
    transformerFor(config),
    new Map(),
    coverage,
    file,
    globalConfig,
  );
  await environment.setup();

  const circus = await startCircus({ config, globalConfig, environment, runtime, testPath: file });
  const { global } = environment;
  const restoreSandbox = noteState(global);
  const timers = config.fakeTimers.legacyFakeTimers
    ? environment.fakeTimers
    : environment.fakeTimersModern;
  const isForModules = binding('loader').formatOf(file) === 'module';

  return async () => {
    environment.fakeTimersModern.useRealTimers();
    forget(runtime);
    restoreSandbox();
    for (const name of SET_BY_A_FILE.split(' ')) global[Symbol.for(name)] = undefined;
    circus.reset();
    if (
      isForModules &&
      /unstable_(un)?mockModule|^(const .* = )?await /m.test(project.read(file))
    ) {
      conductor.lacks("Gyre runs Jest's ES modules as CommonJS, with no top-level await");
    }
    const { globalSetup = globalConfig.globalSetup, globalTeardown = globalConfig.globalTeardown } =
      config;
    if (globalSetup) {
      await (
        await loadOutside(globalSetup)
      )(globalConfig, config);
      Object.assign(global.process.env, process.env);
    }
    for (const each of config.setupFiles) {
      const exports = runtime.requireModule(each);
      if (typeof exports === 'function') await exports();
    }
    if (config.fakeTimers.enableGlobally) timers.useFakeTimers();
    circus.globals.beforeEach(() => {
      if (config.resetModules) runtime.resetModules();
      if (config.clearMocks) runtime.clearAllMocks();
      if (config.resetMocks) runtime.resetAllMocks();
      if (config.restoreMocks) runtime.restoreAllMocks();
    });
    for (const each of [...config.setupFilesAfterEnv, file]) runtime.requireModule(each);
    noteLoaded(global);
    const [error] = await circus.run();
    if (error) report.troubled(.../** @type {[unknown, unknown]} */ ([error].flat()));
    if (globalTeardown) await (await loadOutside(globalTeardown))(globalConfig, config);
  };
}

module.exports = { open };
