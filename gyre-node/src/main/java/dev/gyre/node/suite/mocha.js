'use strict';
// Drives Mocha through its own API.

const { join } = require('node:path');
const { Module, standIn } = require('../loader/commonjs');
const process = require('../process/process');
const { loadFile, preload } = require('./loaders');
const project = require('./project');
const report = require('./report');
const { noteLoaded } = require('./state');

const conductor = binding('suite');

const HOOKS = ['beforeAll', 'beforeEach', 'afterAll', 'afterEach'];

/** Takes the root hooks and global fixtures of the modules that --require names. @param {any[]} modules */
async function pluginsOf(modules) {
  /** @param {string} name */
  const all = (name) => modules.flatMap((each) => each?.[name] ?? each?.default?.[name] ?? []);
  const hooks = await Promise.all(
    all('mochaHooks').map((each) => (typeof each === 'function' ? each() : each)),
  );
  const lists = HOOKS.map((kind) => [kind, hooks.flatMap((each) => each[kind] ?? [])]);
  return {
    rootHooks: Object.fromEntries(lists),
    globalSetup: all('mochaGlobalSetup'),
    globalTeardown: all('mochaGlobalTeardown'),
  };
}

/**
 * Mocha says that a test has ended before its last hooks run, so the end is told when it moves on.
 * @type {(runner: any, names: Map<any, string>, isEarlier: (test: any) => boolean) => void}
 */
function follow(runner, names, isEarlier) {
  /** @type {{ id: string, test: any, error?: unknown, hasFailed?: boolean } | undefined} */
  let current;
  const unreported = new Set([...names.keys()].filter((each) => each.type === 'test'));
  const idOf = (/** @type {any} */ test) => names.get(test.retriedTest?.() ?? test);
  function settle() {
    if (current === undefined) return;
    const { id, test, error, hasFailed } = current;
    current = undefined;
    if (hasFailed) report.failed(id, error);
    else if (test.state === 'passed') report.passed(id);
    else report.skipped(id);
  }
  runner.on('suite', (/** @type {any} */ suite) => {
    settle();
    if (names.has(suite)) conductor.entered(/** @type {string} */ (names.get(suite)));
  });
  runner.on('suite end', settle);
  runner.on('hook', (/** @type {any} */ hook) => hook.parent._afterAll.includes(hook) && settle());
  runner.on('test', (/** @type {any} */ test) => {
    const id = idOf(test);
    if (current && current.id === id) return void (current.test = test);
    settle();
    if (id === undefined) return;
    unreported.delete(test);
    current = { id, test };
    conductor.began(id);
  });
  runner.on('pending', (/** @type {any} */ test) => {
    if (unreported.delete(test)) report.skipped(/** @type {string} */ (idOf(test)));
  });
  runner.on('fail', (/** @type {any} */ what, /** @type {unknown} */ error) => {
    if (what.parent?._beforeAll.includes(what)) {
      what.parent.eachTest((/** @type {any} */ test) => {
        if (!unreported.delete(test)) return;
        const id = /** @type {string} */ (idOf(test));
        if (test.isPending()) report.skipped(id);
        else report.failed(id, error);
      });
    } else if (current && (what.type === 'hook' || idOf(what) === current.id)) {
      if (!current.hasFailed) Object.assign(current, { hasFailed: true, error });
    } else if (what.type === 'test' && idOf(what)) {
      report.failed(/** @type {string} */ (idOf(what)), error);
    } else if (!isEarlier(what)) report.troubled(error);
  });
}

/** @type {Driver['open']} */
async function open(file, { options, preloads, all, companions, focus, runsEarlierFiles }) {
  const need = project.requireAt(join(project.needPackage('mocha'), 'package.json'));
  const Mocha = need('./lib/mocha');
  process.argv.splice(1, Infinity, need.resolve('./bin/mocha.js'), file);
  process.mainModule = /** @type {any} */ (standIn('.', process.argv[1]));
  /** @type {string[]} */
  const earlier = runsEarlierFiles ? all.slice(0, all.indexOf(file)) : [];
  /** @type {string[]} */
  const files = runsEarlierFiles
    ? all
    : all.filter((/** @type {string} */ each) => each === file || companions.includes(each));

  /** @type {WeakMap<object, { file: string, stack: string | undefined }>} */
  const origins = new WeakMap();
  let loading = file;
  for (const name of ['addTest', 'addSuite']) {
    const add = Mocha.Suite.prototype[name];
    Mocha.Suite.prototype[name] = function (/** @type {object} */ child) {
      const stack = name === 'addTest' && conductor.describes() ? new Error().stack : undefined;
      // One test file may require another, whose tests Mocha would declare only once.
      const other =
        this.root &&
        all.find(
          (/** @type {string} */ each) => each !== loading && Module._cache[each]?.loaded === false,
        );
      origins.set(child, { file: other || loading, stack });
      return add.call(this, child);
    };
  }
  /** @type {(files: string[]) => (node: object) => boolean} */
  const isFrom = (files) => (node) => files.includes(origins.get(node)?.file ?? '');

  /** Leaves the wanted tests in the tree, and returns their ids. @type {(top: any, mocha: any) => Map<any, string>} */
  function select(top, mocha) {
    const isFocused = top.hasOnly();
    const [tests, suites] = [top.tests, top.suites].map((list) => list.filter(isFrom(earlier)));
    /** @type {Map<any, any[]>} */
    const children = new Map();
    (function note(suite) {
      const own = [...suite.tests, ...suite.suites];
      children.set(suite, suite === top ? own.filter(isFrom([file])) : own);
      suite.suites.forEach(note);
    })(top);
    if (isFocused) top.filterOnly();
    top.hasOnly = () => false;
    /** @type {Set<object>} */
    const running = new Set();
    const { grep, invert } = mocha.options;
    top.eachTest((/** @type {any} */ test) => {
      if (!grep || grep.test(test.fullTitle()) !== Boolean(invert)) running.add(test);
    });
    mocha.options.grep = undefined;
    const isLeftOut = focus.length > 0 && !focus.includes(file);
    const names = report.select(top, {
      childrenOf: (node) => children.get(node),
      titleOf: (node) => node.title,
      lineOf: (test) => report.lineIn(origins.get(test)?.stack, file),
      keep(suite, kept) {
        suite.suites = kept.filter((each) => children.has(each));
        suite.tests = kept.filter((each) => !children.has(each));
        for (const test of suite.tests) test.pending ||= isLeftOut || !running.has(test);
        // Mocha would run the hooks of a suite whose tests are all pending.
        const runs = (/** @type {any} */ each) => !each.pending;
        if (suite !== top && !kept.some(runs) && (isLeftOut || isFocused)) suite.pending = true;
      },
    });
    top.tests.unshift(...tests);
    top.suites.unshift(...suites);
    return names;
  }

  return async () => {
    const plugins = await pluginsOf(await preload(preloads));
    const mocha = new Mocha({ ...options, ...plugins, fullTrace: true, reporter: class {} });
    const { suite } = mocha;
    for (loading of files) {
      suite.emit('pre-require', globalThis, loading, mocha);
      suite.emit('require', await loadFile(loading), loading, mocha);
      suite.emit('post-require', globalThis, loading, mocha);
    }
    loading = file;
    noteLoaded(globalThis);
    if (options.delay) {
      await new Promise((resolve) => suite.once('run', resolve));
      mocha.options.delay = false;
    }
    const names = select(suite, mocha);
    conductor.entered('');
    const isEarlier = (/** @type {any} */ what) =>
      isFrom(earlier)(what) || isFrom(earlier)(what.parent);
    await new Promise((resolve) => follow(mocha.run(resolve), names, isEarlier));
    mocha._previousRunner.dispose();
    // Mocha's command waits for what the tests have left, and an error there ends it.
    process.on('uncaughtException', (error) => report.troubled(error));
  };
}

module.exports = { open };
