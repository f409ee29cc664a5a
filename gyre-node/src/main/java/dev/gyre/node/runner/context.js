'use strict';
// What the function of a test, a suite or a hook is given.

const { clearTimeout, setTimeout } = require('node:timers');
const { invalidArgType } = require('../errors/errors');
const validate = require('../errors/validate');
const process = require('../process/process');
const { failure } = require('./failures');

/** @typedef {InstanceType<typeof import('./execution').Execution>} Execution */

const LONGEST_WAIT = 2 ** 31 - 1;
const NOT_ASSERTIONS = ['AssertionError', 'Assert', 'CallTracker', 'strict', 'options'];

/** @type {Map<string, AnyFunction>} Those that assert.register() has added to `t.assert`. */
const customAssertions = new Map();

/** Counts a test's assertions and subtests. */
class Plan {
  seen = 0;
  /** @type {(() => void) | undefined} */
  #onMet;

  /** @param {number} count */
  constructor(count) {
    this.count = count;
  }

  note() {
    if (++this.seen === this.count) this.#onMet?.();
  }

  /** @param {boolean | number | undefined} wait */
  check(wait) {
    const { count } = this;
    if (this.seen === count) return undefined;
    if (wait === undefined || wait === false || this.seen > count) {
      throw failure(
        `plan expected ${count} assertions but received ${this.seen}`,
        'testCodeFailure',
      );
    }
    return new Promise((resolve, reject) => {
      const expire = () => {
        const message = `plan timed out after ${wait}ms with ${this.seen} assertions when expecting ${count}`;
        reject(failure(message, 'testTimeoutFailure'));
      };
      this.timer = wait === true ? undefined : setTimeout(expire, wait);
      this.#onMet = () => resolve(undefined);
    });
  }
}

/** @type {(context: object) => Execution} */
let executionOf;

class SuiteContext {
  #execution;

  static {
    executionOf = (context) => /** @type {SuiteContext} */ (context).#execution;
  }

  /** @param {Execution} execution */
  constructor(execution) {
    this.#execution = execution;
  }

  get signal() {
    return this.#execution.signal;
  }

  get name() {
    return this.#execution.node.name;
  }

  get fullName() {
    return this.#execution.node.fullName;
  }

  get filePath() {
    return this.#execution.node.filePath;
  }

  get passed() {
    return this.#execution.error === undefined && this.#execution.hasBodyEnded;
  }

  get attempt() {
    return this.#execution.run.settings.reruns?.attempt ?? 0;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#execution.diagnostics.push(String(message));
  }
}

class TestContext extends SuiteContext {
  /** @type {Plan | undefined} */
  #plan;
  /** @type {Record<string, AnyFunction> | undefined} */
  #assert;
  /** @type {InstanceType<typeof import('./mock').MockTracker> | undefined} */
  #mock;

  get error() {
    return executionOf(this).error ?? null;
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  /** @type {(count: number, options?: { wait?: boolean | number }) => void} */
  plan(count, options = {}) {
    if (this.#plan) throw failure('cannot set plan more than once', 'testCodeFailure');
    validate.validateInteger(count, 'count', 0, 2 ** 32 - 1);
    validate.validateObject(options, 'options');
    const { wait } = options;
    if (typeof wait === 'number') validate.validateNumber(wait, 'options.wait', 0, LONGEST_WAIT);
    else if (wait !== undefined && typeof wait !== 'boolean') {
      throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    }
    const plan = (this.#plan = new Plan(count));
    executionOf(this).checks.push(() => plan.check(wait));
    executionOf(this).cleanups.push(() => clearTimeout(plan.timer));
  }

  get assert() {
    if (this.#assert) return this.#assert;
    const snapshots = () => require('./snapshot');
    /** @type {[string, any][]} */
    const assertions = [
      ...Object.entries(require('node:assert')).filter(([name]) => !NOT_ASSERTIONS.includes(name)),
      [
        'snapshot',
        (/** @type {any[]} */ ...args) => snapshots().assertSnapshot(this, args[0], args[1]),
      ],
      [
        'fileSnapshot',
        (/** @type {any[]} */ ...args) => snapshots().assertFile(args[0], args[1], args[2]),
      ],
      ...customAssertions,
    ];
    this.#assert = Object.create(null);
    for (const [name, assertion] of assertions) {
      Object(this.#assert)[name] = (/** @type {unknown[]} */ ...args) => {
        this.#plan?.note();
        return assertion.apply(this, args);
      };
    }
    return this.#assert;
  }

  get mock() {
    if (!this.#mock) executionOf(this).cleanups.push(() => this.#mock?.reset());
    return (this.#mock ??= new (require('./mock').MockTracker)());
  }

  /** @param {unknown} value */
  runOnly(value) {
    Object.assign(executionOf(this).node, { demandsOnly: Boolean(value), holdsOnly: false });
  }

  /** @param {string} [reason] */
  skip(reason) {
    executionOf(this).skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    executionOf(this).todo = reason || true;
  }

  /** @param {unknown[]} args */
  test(...args) {
    this.#plan?.note();
    return executionOf(this).declare('test', args).start();
  }

  /** @type {(body: AnyFunction, options?: TestOptions) => void} */
  before(body, options) {
    executionOf(this).addHook('before', body, options);
  }

  /** @type {(body: AnyFunction, options?: TestOptions) => void} */
  after(body, options) {
    executionOf(this).addHook('after', body, options);
  }

  /** @type {(body: AnyFunction, options?: TestOptions) => void} */
  beforeEach(body, options) {
    executionOf(this).addHook('beforeEach', body, options);
  }

  /** @type {(body: AnyFunction, options?: TestOptions) => void} */
  afterEach(body, options) {
    executionOf(this).addHook('afterEach', body, options);
  }

  /** @type {(condition: AnyFunction, options?: { interval?: number, timeout?: number }) => Promise<unknown>} */
  waitFor(condition, options = {}) {
    validate.validateFunction(condition, 'condition');
    validate.validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validate.validateNumber(interval, 'options.interval', 0, LONGEST_WAIT);
    validate.validateNumber(timeout, 'options.timeout', 0, LONGEST_WAIT);
    return new Promise((resolve, reject) => {
      /** @type {ErrorOptions | undefined} */
      let last;
      /** @type {NodeJS.Timeout | undefined} */
      let retry;
      let isLate = false;
      const limit = setTimeout(() => {
        isLate = true;
        clearTimeout(retry);
        reject(new Error('waitFor() timed out', last));
      }, timeout);
      async function poll() {
        try {
          resolve(await condition());
          clearTimeout(limit);
        } catch (cause) {
          last = { cause };
          if (!isLate) retry = setTimeout(poll, interval);
        }
      }
      poll();
    });
  }
}

module.exports = { SuiteContext, TestContext, customAssertions };
