'use strict';
// The top of a run: when its tests may start, what becomes of stray errors, and how it ends.

const { clearTimeout, setImmediate, setTimeout } = require('node:timers');
const process = require('../process/process');
const { current } = require('./attempt');
const { Execution } = require('./execution');
const { failure, isFailure } = require('./failures');
const { Journal } = require('./journal');
const { TestNode } = require('./tree');

const LONGEST_WAIT = 2 ** 31 - 1;

/** @param {unknown} error */
function describe(error) {
  try {
    return String(error);
  } catch {
    return require('./failures').inspect(error);
  }
}

class Root extends Execution {
  /** @type {Promise<unknown>} What must be done before the next test starts. */
  gate = Promise.resolve();
  /** @type {(() => unknown)[]} Awaited in turn, once the last event is out. */
  closers = [];
  /** Whether another process adds this run's results to its own. */
  isPart = false;
  /** Called each time that no test is left to run, and the `after` hooks have ended. */
  onRest = () => {};
  /** @type {(() => void)[]} Each starts a test that waits for the gate. */
  #waiting = [];
  #isUnderWay = false;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {NodeJS.Timeout | undefined} */
  #vigil;
  /** @type {Promise<void> | undefined} */
  #afterHooks;

  /**
   * @param {TestSettings} settings
   * @param {string} [file]
   * @param {InstanceType<typeof Journal>} [journal]
   */
  constructor(settings, file, journal = new Journal()) {
    const place = file === undefined ? undefined : { line: 1, column: 1, file };
    const node = new TestNode('root', undefined, { name: '<root>', place, filePath: file });
    Object.assign(node, { timeout: settings.timeout, concurrency: settings.concurrency });
    node.demandsOnly = settings.only;
    super(node, undefined, /** @type {any} */ ({ settings, journal, lastId: 0 }));
    this.run.root = this;
    this.begin();
    const { reruns } = settings;
    if (reruns) journal.onPass = (data) => reruns.passed(data);
    if (settings.globalSetup !== undefined) this.holdFor(this.#setUp(settings.globalSetup));
  }

  /** @param {string} specifier */
  async #setUp(specifier) {
    const { cwd } = this.run.settings;
    const file = require('node:path').resolve(cwd, specifier);
    const hooks = Object(await require('../loader/load').load(file, cwd));
    for (const name of ['globalSetup', 'globalTeardown']) {
      if (hooks[name])
        require('../errors/validate').validateFunction(hooks[name], `globalSetupModule.${name}`);
    }
    await hooks.globalSetup?.();
    if (hooks.globalTeardown) this.teardown = hooks.globalTeardown;
  }

  /** @param {Promise<unknown>} work */
  holdFor(work) {
    this.gate = Promise.all([this.gate, work]);
  }

  /**
   * Starts a test at the top level, once every suite that may hold an `only` has been declared.
   * @param {Execution} child
   */
  startInTurn(child) {
    if (child.building) this.holdFor(child.building);
    return new Promise((resolve) => {
      if (this.#waiting.push(() => resolve(child.start())) === 1) this.#release();
    });
  }

  async #release() {
    for (let gate; gate !== this.gate;) await (gate = this.gate);
    this.#isUnderWay = true;
    // A test may declare another as it starts.
    for (const start of this.#waiting) start();
    this.#waiting = [];
    if (this.children.every((each) => each.state === 'done')) this.onIdle();
  }

  /** The `after` hooks may close what keeps the process alive, so they cannot wait for its end. */
  onIdle() {
    if (this.#waiting.length > 0 || !this.#isUnderWay) return;
    clearTimeout(this.#vigil);
    this.#vigil = undefined;
    const done = this.#runAfterHooks();
    done.then(() => this.#isAtRest() && this.onRest());
    if (this.run.settings.forceExit) done.then(() => this.close()).then(() => process.exit());
  }

  #isAtRest() {
    return this.#waiting.length === 0 && this.children.every((each) => each.state === 'done');
  }

  /** Resolves once the tests that have been declared so far are done. */
  async atRest() {
    if (!this.#isAtRest()) await new Promise((resolve) => (this.onRest = () => resolve(undefined)));
    await this.#afterHooks;
  }

  #runAfterHooks() {
    return (this.#afterHooks ??= Promise.resolve(this.prepared)
      .catch(() => {})
      .then(() => this.runHooks(this.node.hooks.after))
      .catch((error) => this.fail(error)));
  }

  cancellation() {
    const message = 'Promise resolution is still pending but the event loop has already resolved';
    return failure(message, 'cancelledByParent');
  }

  /** Has this run answer for the process's stray errors, and end when the process has no more to do. */
  ownProcess() {
    const { journal, settings } = this.run;
    /** @type {(event: string) => (error: unknown) => void} */
    const blame = (event) => (error) => {
      const attempt = current.getStore();
      const isTests = attempt !== undefined && attempt !== this.attempt;
      if (!isTests && !this.#isUnderWay) throw error;
      if (isTests && !attempt.isOver) {
        return attempt.interrupt(failure(isFailure(error) ? error.cause : error, event));
      }
      const created = `generated asynchronous activity after the test ended. This activity created the error "${describe(error)}"`;
      const { file, line, column } = attempt?.place ?? {};
      const where = file
        ? ` at ${require('node:path').relative(settings.cwd, file)}:${line}:${column}`
        : '';
      this.diagnostics.push(
        isTests
          ? `Error: ${attempt.title}${where} ${created} and would have caused the test to fail, but instead triggered an ${event} event.`
          : `Error: A resource ${created} which triggered an ${event} event, caught by the test runner.`,
      );
      journal.stray(error);
    };
    this.listen('uncaughtException', blame('uncaughtException'));
    this.listen('unhandledRejection', blame('unhandledRejection'));
    this.listen('beforeExit', () => this.#outOfWork());
  }

  #outOfWork() {
    const isPending = this.children.some((child) => child.state !== 'done');
    if (isPending && this.#vigil === undefined) {
      // A test may wait for something that does not keep the process alive.
      this.#vigil = setTimeout(() => {}, LONGEST_WAIT);
    } else if (!isPending && !this.#afterHooks && this.node.hooks.after.length > 0) {
      // The immediate makes sure of another 'beforeExit', even if a hook never ends.
      setImmediate(() => this.#runAfterHooks());
    } else this.close();
  }

  /** @type {(event: string, listener: AnyFunction) => void} */
  listen(event, listener) {
    process.on(event, listener);
    this.cleanups.push(() => void process.off(event, listener));
  }

  /** Ends the process, when the reporters have had a turn to say what was running. */
  interrupt() {
    const running = this.children.filter((child) => child.state === 'running');
    const tests = running.map(({ node }) => ({ name: node.name, nesting: 0, ...node.place }));
    if (tests.length > 0) this.run.journal.emit('test:interrupted', { tests });
    setImmediate(() => {
      for (const cleanup of running.flatMap((child) => child.cleanups)) cleanup();
      // A second signal does not wait for the teardown.
      const { teardown } = this;
      this.teardown = undefined;
      if (teardown === undefined) process.exit(1);
      else
        Promise.resolve()
          .then(teardown)
          .finally(() => process.exit(1));
    });
  }

  /** @returns {Promise<void>} */
  close() {
    return (this.#closing ??= this.#close());
  }

  async #close() {
    const { journal } = this.run;
    this.finish();
    journal.sumUp(this, this.isPart);
    journal.stream.push(null);
    for (const closer of this.closers) await closer();
    await this.teardown?.();
  }
}

module.exports = { Root };
