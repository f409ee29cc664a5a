'use strict';
// Runs one test or suite with its hooks, and its children as its concurrency allows.

const { Attempt, current } = require('./attempt');
const { SuiteContext, TestContext } = require('./context');
const { asFailure, failure } = require('./failures');
const { Hook } = require('./tree');

/**
 * @typedef {InstanceType<typeof import('./tree').TestNode>} TestNode
 * @typedef {object} Run what the executions of one tree share
 * @property {TestSettings} settings
 * @property {InstanceType<typeof import('./journal').Journal>} journal
 * @property {Execution} root
 * @property {number} lastId
 */

class Execution {
  /** @type {'declared' | 'queued' | 'running' | 'done'} */
  state = 'declared';
  /** @type {Execution[]} The selected children, in the order in which they are reported. */
  children = [];
  /** @type {Execution[]} A suite's children, until it runs. */
  declared = [];
  /** @type {string[]} */
  diagnostics = [];
  /** @type {TestFailure | undefined} */
  error;
  hasBodyEnded = false;
  duration = 0;
  number = 0;
  /** @type {Promise<unknown> | undefined} The function of a suite. */
  building;
  /** @type {Promise<void> | undefined} The `before` hooks of a test, which its children wait for. */
  prepared;
  /** @type {(() => unknown)[]} What the context wants done when the body has ended well. */
  checks = [];
  /** @type {(() => void)[]} */
  cleanups = [];
  /** @type {PromiseWithResolvers<void>} */
  ending = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} Resolves the first time that no child is left to run. */
  idle = Promise.withResolvers();
  #isBuilt = false;
  #began = 0n;
  #nextChild = 0;
  #running = 0;
  /** @type {AbortController | undefined} */
  #controller;

  /**
   * @param {TestNode} node
   * @param {Execution | undefined} parent
   * @param {Run} run
   */
  constructor(node, parent, run) {
    this.node = node;
    this.parent = parent;
    this.run = run;
    this.id = parent ? ++run.lastId : 0;
    this.skip = node.skip;
    this.todo = node.todo;
    this.rerun = node.kind === 'test' ? run.settings.reruns?.enter(node) : undefined;
    this.attempt = new Attempt(this, `Test "${node.name}"`, node.place);
    /** @type {object} */
    this.context = node.kind === 'suite' ? new SuiteContext(this) : new TestContext(this);
  }

  get signal() {
    this.#controller ??= new AbortController();
    if (this.state === 'done') this.#controller.abort();
    return this.#controller.signal;
  }

  /** The first failure stands. @param {unknown} error */
  fail(error) {
    this.error ??= asFailure(error);
  }

  /** @type {(kind: TestHookKind, body: AnyFunction, options?: TestOptions) => void} */
  addHook(kind, body, options) {
    const hook = Hook.declare(kind, body, options);
    this.node.hooks[kind].push(hook);
    if (kind !== 'before' || this.state !== 'running' || this.node.kind === 'suite') return;
    // The test is under way, so this is as early as the hook can be.
    const done = this.runHooks([hook]);
    this.prepared = Promise.all([this.prepared, done]).then(() => {});
    this.prepared.catch((error) => this.fail(this.parent ? error.cause : error));
  }

  /** @param {InstanceType<typeof Hook>[]} hooks */
  async runHooks(hooks) {
    for (const { kind, body, timeout, signal, place } of hooks) {
      const attempt = new Attempt(this, `Test hook "${kind}"`, place);
      try {
        signal?.throwIfAborted();
        attempt.limit(timeout, signal);
        await attempt.call(body, this.context);
      } catch (error) {
        const { cause } = asFailure(error);
        throw Object.assign(failure(`failed running ${kind} hook`, 'hookFailed'), { cause });
      } finally {
        attempt.isOver = true;
        attempt.release();
      }
    }
  }

  /**
   * Declares a child. One that comes after its parent has finished is failed at the top level.
   * @type {(kind: 'suite' | 'test', args: unknown[], overrides?: TestOptions) => Execution}
   */
  declare(kind, args, overrides) {
    const isLate =
      this.state === 'running' ? false : this.#isBuilt || (this.state === 'done' && !!this.parent);
    const parent = isLate ? this.run.root : this;
    const { journal, settings } = this.run;
    const node = parent.node.declare(kind, args, overrides, settings.hasPlaces);
    const child = new Execution(node, parent, this.run);
    journal.declared(child);
    if (isLate)
      child.fail(
        failure('test could not be started because its parent finished', 'parentAlreadyFinished'),
      );
    else if (kind === 'suite' && child.#mayRun()) child.building = child.#build();
    if (parent.node.kind === 'suite' && parent.state !== 'running') parent.declared.push(child);
    return child;
  }

  #mayRun() {
    const { only, signal } = this.node;
    return !this.skip && !signal?.aborted && !(only === false && this.run.settings.heedsOnly);
  }

  /** Ends when the functions of this suite and of all within have. */
  async #build() {
    try {
      await current.run(this.attempt, Reflect.apply, this.node.body, this.context, [this.context]);
    } catch (error) {
      this.fail(error);
    }
    this.#isBuilt = true;
    for (const child of this.declared) await child.building;
  }

  /** Queues this, if the run selects it. Resolves when it is done. */
  start() {
    const { node, parent, run } = this;
    if (!parent || this.state !== 'declared') return this.ending.promise;
    if (!this.error && !node.isSelected(run.settings)) return Promise.resolve();
    if (!run.settings.heedsOnly && (node.only || parent.node.demandsOnly)) {
      this.diagnostics.push("'only' and 'runOnly' require the --test-only command-line option.");
    }
    this.state = 'queued';
    this.number = parent.children.push(this);
    run.journal.queued(this);
    parent.#admit();
    return this.ending.promise;
  }

  #admit() {
    while (this.#running < this.node.concurrency && this.#nextChild < this.children.length) {
      const child = this.children[this.#nextChild++];
      if (child.state !== 'queued') continue;
      this.#running++;
      child.#execute();
    }
    if (this.#running === 0) this.onIdle();
  }

  onIdle() {
    this.idle.resolve();
  }

  begin() {
    this.state = 'running';
    this.#began = this.run.settings.now();
  }

  /** Notes how long it has run. */
  clock() {
    this.duration = Number(this.run.settings.now() - this.#began) / 1e6;
  }

  async #execute() {
    const { node } = this;
    const isTest = node.kind === 'test';
    this.begin();
    this.run.journal.dequeued(this);
    if (node.signal?.aborted) this.fail(failure(node.signal.reason, 'testAborted'));
    if (this.building) await this.building;
    const hasHooks = !this.skip && !this.error;
    try {
      if (this.parent?.prepared) await this.parent.prepared;
      const first = !hasHooks ? [] : isTest ? node.hooksAround('beforeEach') : node.hooks.before;
      if (first.length > 0) await this.attempt.until(this.runHooks(first));
      if (hasHooks && this.state === 'running') await (isTest ? this.#runTest() : this.#runSuite());
    } catch (error) {
      this.fail(error);
    }
    this.hasBodyEnded = true;
    this.attempt.release();
    if (this.error) this.#controller?.abort();
    for (const hooks of hasHooks
      ? [isTest ? node.hooksAround('afterEach') : [], node.hooks.after]
      : []) {
      if (hooks.length > 0) await this.runHooks(hooks).catch((error) => this.fail(error));
    }
    this.finish();
  }

  async #runTest() {
    const { attempt, node } = this;
    if (this.rerun?.pass) {
      // Its subtests are declared again, so that they count and later tests keep their keys.
      const { children = [] } = this.rerun.pass;
      node.expectation = undefined;
      for (const subtest of children) await this.declare('test', [], subtest).start();
      return;
    }
    if (node.plan !== undefined) /** @type {any} */ (this.context).plan(node.plan);
    attempt.limit(node.limit, node.signal);
    await attempt.call(node.body, this.context);
    if (this.children.length > 0) await attempt.until(this.idle.promise);
    // Node counts the assertions of one more promise job, and suites have come to rely on that.
    if (this.checks.length > 0) await undefined;
    for (const check of this.checks) await attempt.until(check());
  }

  async #runSuite() {
    this.attempt.limit(this.node.limit, this.node.signal);
    await this.attempt.until(Promise.all(this.declared.splice(0).map((child) => child.start())));
    await this.attempt.until(Promise.all(this.children.map((child) => child.ending.promise)));
  }

  /** @param {TestFailure} error */
  cancel(error) {
    this.fail(error);
    this.attempt.interrupt(error);
    this.finish();
  }

  /** Gives the verdict, once. Children that are not done by now never will be. */
  finish() {
    if (this.state === 'done') return;
    const wasRunning = this.state === 'running';
    this.state = 'done';
    this.attempt.isOver = true;
    this.attempt.release();
    if (wasRunning) this.clock();
    this.#controller?.abort();
    this.#nextChild = Infinity;
    for (const child of this.declared.splice(0)) child.start();
    for (const child of this.children) {
      const { signal } = child.node;
      if (child.state === 'done') continue;
      child.cancel(signal?.aborted ? failure(signal.reason, 'testAborted') : this.cancellation());
    }
    for (const cleanup of this.cleanups) cleanup();
    const { parent } = this;
    if (parent === undefined) return;
    this.#judge();
    this.run.journal.completed(this);
    this.ending.resolve();
    if (!wasRunning || parent.state === 'done') return;
    parent.#running--;
    parent.#admit();
  }

  cancellation() {
    return failure('test did not finish before its parent and was cancelled', 'cancelledByParent');
  }

  #judge() {
    const { expectation } = this.node;
    if (expectation && !this.skip && !this.error) {
      this.fail(failure('test was expected to fail but passed', 'expectedFailure'));
    } else if (expectation && this.error) {
      const { cause } = this.error;
      this.error = undefined;
      const rethrow = () => {
        throw cause;
      };
      try {
        if (expectation.match !== undefined)
          require('node:assert').throws(rethrow, expectation.match);
      } catch (mismatch) {
        this.fail(mismatch);
      }
    }
    const failed = this.children.filter((child) => child.error && !child.todo).length;
    if (failed > 0)
      this.fail(failure(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed'));
  }
}

module.exports = { Execution };
