'use strict';
// Drives node:test, with a journal of its own in place of the one that feeds reporters.

const { isLoaded } = require('../kernel/builtins');
const { loadBuiltin, standIn } = require('../loader/commonjs');
const process = require('../process/process');
const { useRoot } = require('../runner/harness');
const { Root } = require('../runner/root');
const { settingsFromFlags } = require('../runner/settings');
const { loadFile, preload } = require('./loaders');
const report = require('./report');
const { noteLoaded } = require('./state');

const conductor = binding('suite');

/** @typedef {InstanceType<typeof import('../runner/execution').Execution>} Execution */

/** The runner wraps what a test threw. @param {any} error */
const causeOf = (error) => (error?.cause instanceof Object ? error.cause : error);

class Journal {
  /** The id of each test and the scope of each suite, unless that is within a test. */
  #names = new Map();
  /** @type {Map<string, number>} */
  #uses = new Map();
  /** @type {Set<string>} */
  #unreported = new Set();
  #tests = 0;
  #describes = conductor.describes();

  /** @param {string} file */
  constructor(file) {
    this.file = file;
  }

  /** @param {string} key */
  #count(key) {
    const count = this.#uses.get(key) ?? 0;
    this.#uses.set(key, count + 1);
    return count;
  }

  /** @param {Execution} execution */
  declared({ node }) {
    const above = node.path.slice(1, -1);
    const test = above.findLast(({ kind }) => kind === 'test');
    const scope = this.#names.get(above.findLast((each) => this.#names.get(each)?.endsWith('.')));
    if (node.kind === 'suite') {
      if (!test) this.#names.set(node, `${scope ?? ''}${this.#count(scope ?? '')}.`);
      return;
    }
    const key = test && `${this.#names.get(test)}/${node.name}#`;
    const id = key ? `${key}${this.#count(key)}` : `${this.#tests++}`;
    this.#names.set(node, id);
    if (!this.#describes) return;
    const line = node.place?.file === this.file ? node.place.line : 0;
    const parents = above.map(({ name }) => name);
    conductor.declared(id, node.name, parents, scope ?? '', line);
    if (conductor.wants(parseInt(id))) this.#unreported.add(id);
  }

  /** @type {(node: Execution['node']) => boolean} */
  wants = (node) => {
    const name = this.#names.get(node);
    if (node.kind === 'test') return conductor.wants(parseInt(name));
    // A suite with no tests may have failed, which only a pass over the whole file need hear of.
    const isEmpty = node.children.length === 0;
    return name === undefined || (isEmpty ? this.#describes : node.children.some(this.wants));
  };

  queued() {}

  /** @param {Execution} execution */
  dequeued({ node, skip }) {
    const name = this.#names.get(node);
    if (skip || name === undefined) return;
    if (node.kind === 'suite') conductor.entered(name);
    else conductor.began(name);
  }

  /** @param {Execution} execution */
  completed({ node, parent, skip, todo, error, children }) {
    const id = this.#names.get(node);
    if (node.kind === 'suite') {
      const isTold = children.some((child) => child.error?.failureType === 'cancelledByParent');
      const isOwn = error && error.failureType !== 'subtestsFailed';
      if (isOwn && !isTold && !todo) report.troubled(causeOf(error));
      return;
    }
    this.#unreported.delete(id);
    const isCancelled = error?.failureType === 'cancelledByParent';
    if (skip || todo) report.skipped(id);
    else if (error) report.failed(id, causeOf((isCancelled && parent?.error) || error));
    else report.passed(id);
  }

  /** @param {unknown} error */
  stray(error) {
    report.troubled(error);
  }

  /** Those that `only` or a pattern leaves out never start. */
  close() {
    for (const id of this.#unreported) report.skipped(id);
    this.#unreported.clear();
  }
}

/** @type {Driver['open']} */
async function open(file, { preloads, globalSetup }) {
  const { mock } = /** @type {any} */ (loadBuiltin('node:test'));
  const usual = settingsFromFlags();
  process.argv.splice(1, Infinity, file);
  process.mainModule = /** @type {any} */ (standIn('.', file));
  return async () => {
    mock.reset();
    if (isLoaded('runner/snapshot')) require('../runner/snapshot').forgetUses();
    await preload(preloads);
    const journal = new Journal(file);
    const settings = {
      ...usual,
      globalSetup,
      heedsOnly: usual.only,
      wants: journal.wants,
      now: () => BigInt(conductor.elapsed()),
      hasPlaces: conductor.describes(),
    };
    const root = new Root(settings, file, /** @type {any} */ (journal));
    useRoot(root);
    await root.gate;
    conductor.entered('');
    await loadFile(file).catch(report.troubled);
    noteLoaded(globalThis);
    await root.atRest();
    if (root.error) report.troubled(causeOf(root.error));
    journal.close();
    await root.teardown?.();
    // A file may declare more tests later, as from a callback.
    root.onRest = () => conductor.finished();
  };
}

module.exports = { open };
