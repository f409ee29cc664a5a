'use strict';

const { validateFunction, validateString } = require('../errors/validate');
const { defineLazy } = require('../lazy/lazy');

/**
 * The test or suite whose function is running, or else the root.
 * @returns {InstanceType<typeof import('./execution').Execution>}
 */
const parentNow = () =>
  require('./attempt').current.getStore()?.execution ?? require('./harness').processRoot();

/** @type {(kind: 'suite' | 'test', args: unknown[], overrides?: TestOptions) => Promise<void>} */
function declare(kind, args, overrides) {
  const child = parentNow().declare(kind, args, overrides);
  const { parent, run } = child;
  if (parent === run.root) return /** @type {any} */ (parent).startInTurn(child);
  return parent?.declared.includes(child, -1) ? Promise.resolve() : child.start();
}

/** @param {'suite' | 'test'} kind */
function declarer(kind) {
  /** @param {TestOptions} [overrides] */
  const withOptions =
    (overrides) =>
    (/** @type {unknown[]} */ ...args) =>
      declare(kind, args, overrides);
  const plain = Object.defineProperty(withOptions(), 'name', { value: kind });
  const marks = ['expectFailure', 'skip', 'todo', 'only'].map((mark) => [
    mark,
    withOptions({ [mark]: true }),
  ]);
  return Object.assign(plain, Object.fromEntries(marks));
}

/** @type {(kind: TestHookKind) => (body: AnyFunction, options?: TestOptions) => void} */
const hook = (kind) => (body, options) => parentNow().addHook(kind, body, options);

const [test, suite] = [declarer('test'), declarer('suite')];

Object.assign(test, {
  after: hook('after'),
  afterEach: hook('afterEach'),
  before: hook('before'),
  beforeEach: hook('beforeEach'),
  describe: suite,
  it: test,
  /** @param {TestOptions} [options] */
  run: (options) => require('./run').run(options),
  suite,
  test,
  assert: {
    /** @type {(name: string, fn: AnyFunction) => void} */
    register(name, fn) {
      validateString(name, 'name');
      validateFunction(fn, 'fn');
      require('./context').customAssertions.set(name, fn);
    },
  },
});
defineLazy(test, {
  mock: () => new (require('./mock').MockTracker)(),
  snapshot: () => require('./snapshot').configuration,
});

module.exports = test;
