'use strict';
// Turns what happens to tests into events. Tests may end in any order, but each is reported after
// its children and its elder siblings.

const { Readable } = require('node:stream');
const { isCancellation } = require('./failures');

/**
 * @typedef {InstanceType<typeof import('./execution').Execution> & Relay} Execution
 * @typedef {{ relayed?: TestEvent[], isTransparent?: boolean }} Relay for a file that another process
 *   runs: its events, and whether they are all that there is to say
 */

/** Each event is both a chunk, and emitted under its own type. */
class TestsStream extends Readable {
  constructor() {
    super({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER, read() {} });
  }
}

/** @param {Execution} execution */
function marksOf({ skip, todo, node }) {
  if (skip) return { skip };
  return todo ? { todo } : node.expectation && { expectFailure: node.expectation.label };
}

const noCounts = () => ({
  tests: 0,
  failed: 0,
  passed: 0,
  cancelled: 0,
  skipped: 0,
  todo: 0,
  topLevel: 0,
  suites: 0,
});

class Journal {
  counts = noCounts();
  success = true;
  /** @type {((data: Record<string, any>) => void) | undefined} */
  onPass;
  /** @type {Map<Execution, number>} How many children of each have been reported. */
  #reported = new Map();
  /** @type {Set<Execution>} */
  #started = new Set();
  /** @type {Set<Execution>} */
  #completed = new Set();

  /** @param {any} [stream] takes the events */
  constructor(stream = new TestsStream()) {
    /** @type {TestsStream} */
    this.stream = stream;
  }

  startOver() {
    this.counts = noCounts();
    this.success = true;
  }

  /** @type {(type: string, data?: Record<string, any>) => void} */
  emit(type, data) {
    if (data && (type === 'test:pass' || type === 'test:fail')) this.#count(data);
    if (data && type === 'test:pass') this.onPass?.(data);
    if (data) Object.setPrototypeOf(data, null);
    this.stream.emit(type, data);
    this.stream.push({ __proto__: null, type, data });
  }

  /** @param {Record<string, any>} data */
  #count(data) {
    const { counts } = this;
    const { error, type } = data.details;
    if (data.nesting === 0) data.testNumber = counts.topLevel + 1;
    if (error && !data.skip && !data.todo) this.success = false;
    if (type === undefined) return;
    if (data.nesting === 0) counts.topLevel++;
    if (type === 'suite') return void counts.suites++;
    const result = isCancellation(error) ? 'cancelled' : error ? 'failed' : 'passed';
    counts[data.skip ? 'skipped' : data.todo ? 'todo' : result]++;
    counts.tests++;
  }

  /** @type {(type: string, execution: Execution, more?: object) => void} */
  #tell(type, { id, node }, more) {
    const nesting = Math.max(node.nesting, 0);
    this.emit(type, { nesting, name: node.name, ...more, testId: id, ...node.place });
  }

  /** @type {(type: string, execution: Execution, more?: object) => void} */
  #tellResult(type, execution, more) {
    const { duration, error, node, number } = execution;
    const kind = node.kind === 'suite' ? 'suite' : 'test';
    const details = {
      __proto__: null,
      duration_ms: duration,
      type: kind,
      ...(error && { error }),
      ...execution.run.settings.reruns?.detailsOf(execution),
      ...more,
    };
    this.#tell(type, execution, { testNumber: number, details, ...marksOf(execution) });
  }

  /** @type {(execution: Execution) => void} */
  declared() {}

  /** An error that is no running test's fails the run. @type {(error: unknown) => void} */
  stray() {
    this.success = false;
  }

  /** @param {Execution} execution */
  queued(execution) {
    this.#tell('test:enqueue', execution, { type: execution.node.kind });
  }

  /** @param {Execution} execution */
  dequeued(execution) {
    this.#tell('test:dequeue', execution, { type: execution.node.kind });
  }

  /** @param {Execution} execution */
  completed(execution) {
    this.#completed.add(execution);
    this.#tellResult('test:complete', execution, { passed: !execution.error });
    this.catchUp(execution.run.root);
  }

  /**
   * Reports all whose turn has come. Returns whether that includes this one.
   * @param {Execution} execution
   * @returns {boolean}
   */
  catchUp(execution) {
    const { children, node } = execution;
    for (const { type, data } of execution.relayed?.splice(0) ?? []) this.emit(type, data);
    for (let at = this.#reported.get(execution) ?? 0; at < children.length; at++) {
      if (!this.catchUp(children[at])) return false;
      this.#reported.set(execution, at + 1);
    }
    if (!this.#completed.has(execution)) return false;
    if (execution.isTransparent) return true;
    if (children.length > 0) {
      this.emit('test:plan', { nesting: node.nesting + 1, count: children.length, ...node.place });
    }
    this.#announce(execution);
    this.#tellResult(execution.error ? 'test:fail' : 'test:pass', execution);
    for (const message of execution.diagnostics) this.note(message, node.nesting, node.place);
    return true;
  }

  /** @param {Execution} execution */
  #announce(execution) {
    if (!execution.parent || this.#started.has(execution)) return;
    this.#announce(execution.parent);
    this.#started.add(execution);
    this.#tell('test:start', execution);
  }

  /** @type {(message: string, nesting: number, place?: TestPlace) => void} */
  note(message, nesting, place) {
    this.emit('test:diagnostic', { nesting, message, level: 'info', ...place });
  }

  /**
   * @param {Execution} root
   * @param {boolean} isPart whether another process will add these totals to its own
   */
  sumUp(root, isPart) {
    const { counts } = this;
    const { place } = root.node;
    this.catchUp(root);
    if (root.error) {
      const name = place?.file ?? root.node.name;
      const details = { duration_ms: root.duration, error: root.error };
      // A failed hook at the top level fails the run, but is no test to be counted.
      this.emit('test:fail', { nesting: 0, name, details, ...place });
    }
    if (!isPart) this.emit('test:plan', { nesting: 0, count: counts.topLevel, ...place });
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const totals = {
      tests,
      suites,
      pass,
      fail,
      cancelled,
      skipped,
      todo,
      duration_ms: root.duration,
    };
    const lines = isPart ? [] : Object.entries(totals).map((pair) => pair.join(' '));
    for (const message of [...root.diagnostics, ...lines]) this.note(message, 0, place);
    if (!isPart) root.run.settings.reruns?.save();
    const { success } = this;
    this.emit('test:summary', {
      success,
      counts: { ...counts },
      duration_ms: root.duration,
      file: place?.file,
    });
  }
}

module.exports = { Journal };
