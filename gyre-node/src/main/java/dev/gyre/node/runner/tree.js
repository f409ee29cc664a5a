'use strict';
// The tree of tests as a program declares it, and which of them a run selects. Nothing runs here.

const { invalidArgType, invalidArgValue } = require('../errors/errors');
const validate = require('../errors/validate');
const { getCallSites } = require('../util/call-sites');

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/**
 * Returns where the program called the runner.
 * @returns {TestPlace | undefined}
 */
function callerPlace() {
  const site = getCallSites(6).find(
    ({ scriptName }) => scriptName && !scriptName.startsWith('node:'),
  );
  if (site === undefined) return undefined;
  const { scriptName: name, lineNumber, columnNumber } = site;
  const file = name.startsWith('file:') ? require('node:url').fileURLToPath(name) : name;
  return { line: Number(lineNumber), column: Number(columnNumber), file };
}

/** @type {(timeout: any, inherited: number) => number} */
function timeoutFrom(timeout, inherited) {
  if (timeout === undefined || timeout === null) return inherited;
  if (timeout !== Infinity) validate.validateNumber(timeout, 'options.timeout', 0, LONGEST_TIMEOUT);
  return timeout;
}

/** @type {(concurrency: any, inherited: number, most?: number) => number} */
function concurrencyFrom(concurrency, inherited, most = Infinity) {
  if (concurrency === undefined || concurrency === null) return inherited;
  if (typeof concurrency === 'boolean') return concurrency ? most : 1;
  if (typeof concurrency !== 'number') {
    throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  }
  validate.validateInteger(concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
  return concurrency;
}

/** A mark is true, or a reason. @type {(given: unknown) => string | true | undefined} */
const markFrom = (given) =>
  given === undefined || given === false ? undefined : (typeof given === 'string' && given) || true;

/** @type {(given: any) => { label: string | true, match?: any } | undefined} */
function expectationFrom(given) {
  if (given === undefined || given === false) return undefined;
  if (given === true || typeof given === 'string') return { label: given || true };
  const isPlain = given !== null && Object.getPrototypeOf(given) === Object.prototype;
  const keys = isPlain ? Object.keys(given) : undefined;
  if (keys?.length === 0)
    throw invalidArgValue('options.expectFailure', given, 'must not be an empty object');
  if (!keys?.every((key) => key === 'label' || key === 'match'))
    return { label: true, match: given };
  return { label: given.label ?? true, match: given.match };
}

class Hook {
  /** @type {(kind: TestHookKind, body: AnyFunction, options?: TestOptions) => Hook} */
  static declare(kind, body, options) {
    validate.validateAbortSignal(options?.signal, 'options.signal');
    return new Hook(kind, body, timeoutFrom(options?.timeout, Infinity), options?.signal);
  }

  /**
   * @param {TestHookKind} kind
   * @param {AnyFunction} body
   * @param {number} timeout
   * @param {AbortSignal} [signal]
   */
  constructor(kind, body, timeout, signal) {
    this.kind = kind;
    this.body = typeof body === 'function' ? body : () => {};
    this.timeout = timeout;
    this.signal = signal;
    this.place = callerPlace();
  }
}

/** A test, a suite, or the root that holds those at the top. */
class TestNode {
  /** @type {TestNode[]} */
  children = [];
  /** @type {Record<TestHookKind, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** Whether a test that is marked `only` lies below. */
  holdsOnly = false;
  /** Whether children need the mark in order to run. */
  demandsOnly = false;

  /**
   * @param {'root' | 'suite' | 'test'} kind
   * @param {TestNode | undefined} parent
   * @param {TestOptions} options with the name, the body and the place
   */
  constructor(kind, parent, options) {
    validate.validateAbortSignal(options.signal, 'options.signal');
    if (options.plan !== undefined)
      validate.validateInteger(options.plan, 'options.plan', 0, 2 ** 32 - 1);
    this.kind = kind;
    this.parent = parent;
    /** @type {AnyFunction} */
    this.body = typeof options.body === 'function' ? options.body : () => {};
    /** @type {string} */
    this.name =
      (typeof options.name === 'string' && options.name) || options.body?.name || '<anonymous>';
    /** @type {TestPlace | undefined} */
    this.place = options.place;
    /** @type {string | undefined} The file that the run was started on. */
    this.filePath = options.filePath ?? parent?.filePath;
    /** @type {number} */
    this.nesting = parent ? parent.nesting + 1 : -1;
    /** @type {number} */
    this.timeout = timeoutFrom(options.timeout, parent?.timeout ?? Infinity);
    /** A suite passes a timeout on to each of its tests, but is itself held only to its own. */
    this.limit = kind === 'suite' ? (options.timeout ?? Infinity) : this.timeout;
    /** @type {number} */
    this.concurrency = concurrencyFrom(options.concurrency, parent?.concurrency ?? 1);
    /** @type {AbortSignal | undefined} */
    this.signal = options.signal;
    /** @type {number | undefined} */
    this.plan = options.plan;
    /** @type {boolean | undefined} */
    this.only = options.only === undefined ? undefined : Boolean(options.only);
    this.skip = markFrom(options.skip);
    /** @type {string | true | undefined} */
    this.todo = markFrom(options.todo) ?? (parent?.todo && true);
    /** @type {ReturnType<typeof expectationFrom>} */
    this.expectation = expectationFrom(options.expectFailure) ?? parent?.expectation;
    parent?.children.push(this);
    for (let above = parent; this.only && above; above = above.parent) {
      above.holdsOnly = true;
      if (above.kind === 'test') break;
    }
  }

  /**
   * Adds a child from the arguments of test() or suite(), any of which may be left out.
   * @type {(kind: 'suite' | 'test', args: any[], overrides: TestOptions | undefined, hasPlace: boolean) => TestNode}
   */
  declare(kind, [name, options, body], overrides, hasPlace) {
    if (typeof name === 'function') [name, body] = [undefined, name];
    else if (name !== null && typeof name === 'object')
      [name, options, body] = [undefined, name, options];
    else if (typeof options === 'function') [options, body] = [undefined, options];
    const given = typeof options === 'object' ? options : undefined;
    const place = hasPlace ? callerPlace() : undefined;
    return new TestNode(kind, this, { ...given, name, body, place, ...overrides });
  }

  /** @returns {TestNode[]} from the root down to this */
  get path() {
    return [...(this.parent?.path ?? []), this];
  }

  get fullName() {
    return this.parent
      ? this.path
          .slice(1)
          .map(({ name }) => name)
          .join(' > ')
      : this.name;
  }

  /**
   * Returns the hooks that run around this test, in their order.
   * @param {'beforeEach' | 'afterEach'} kind
   */
  hooksAround(kind) {
    const above = this.path.slice(0, -1);
    return (kind === 'afterEach' ? above.reverse() : above).flatMap(({ hooks }) => hooks[kind]);
  }

  /** @param {RegExp[]} patterns */
  matches(patterns) {
    const names = this.path.slice(1).map(({ name }) => name);
    const texts = names.flatMap((name, at) => [name, names.slice(0, at + 1).join(' ')]);
    return patterns.some((pattern) => texts.some((text) => text.search(pattern) >= 0));
  }

  /**
   * @param {TestSettings} settings
   * @returns {boolean}
   */
  isSelected(settings) {
    const { heedsOnly, namePatterns, skipPatterns, wants } = settings;
    if (wants && !wants(this)) return false;
    if (skipPatterns && this.matches(skipPatterns)) return false;
    if (heedsOnly && !this.only && !this.holdsOnly) {
      if (this.only === false || this.parent?.demandsOnly || this.parent?.holdsOnly) return false;
    }
    if (!namePatterns || this.matches(namePatterns)) return true;
    return this.children.some((child) => child.isSelected(settings));
  }
}

module.exports = { Hook, TestNode, callerPlace, concurrencyFrom, timeoutFrom };
