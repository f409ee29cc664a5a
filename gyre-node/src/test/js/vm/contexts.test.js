'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { setImmediate } = require('node:timers/promises');
const util = require('node:util');
const vm = require('node:vm');
const { test } = require('../harness');

test('a context has its own standard objects, and nothing of Node or Java', () => {
  const made = vm.runInNewContext('[]');
  assert.ok(Array.isArray(made) && !(made instanceof Array));
  for (const name of 'process require Buffer setTimeout Java Polyglot load binding'.split(' ')) {
    assert.strictEqual(vm.runInNewContext(`typeof ${name}`), 'undefined');
  }
});

test('globals are read from the object and written to it, but for lexical ones', () => {
  const context = vm.createContext({ given: 1 });
  vm.runInContext('var a = given + 1, unset; b = 3; let c = 4; function d() {}', context);
  assert.deepStrictEqual(Object.keys(context).sort(), ['a', 'b', 'd', 'given']);
  context.given = 10;
  assert.strictEqual(vm.runInContext('given + a + b + c', context), 19);
  assert.strictEqual(
    vm.runInContext('[delete a, delete b, typeof b] + ""', context),
    'false,true,undefined',
  );
  assert.throws(() => vm.runInContext('"use strict"; e = 1', context), /e is not defined/);
});

test('accessors, inherited members and fixed properties of the object hold inside', () => {
  let stored = 0;
  const context = Object.create({ inherited: () => 7 });
  Object.defineProperty(context, 'twice', {
    get: () => stored,
    set(n) {
      stored += 2 * n;
    },
  });
  context.self = vm.createContext(context);
  assert.strictEqual(vm.runInContext('twice = 2; twice + inherited()', context), 11);
  assert.strictEqual(vm.runInContext('self === this && !("inherited" in this)', context), true);
  vm.runInContext('Object.defineProperty(this, "fixed", { value: 1 }); fixed = 2', context);
  assert.strictEqual(context.fixed, 1);
  assert.throws(() => vm.runInContext('"use strict"; fixed = 2', context), /read only property/);
});

test('the global object is no proxy to the program', () => {
  const global = vm.runInNewContext('globalThis', { a: 1 });
  assert.strictEqual(util.types.isProxy(global), false);
  assert.deepStrictEqual({ ...global }, { a: 1 });
});

test('one script serves many contexts', () => {
  const script = new vm.Script('var out; try { out = n + missing } catch (e) { out = n + e.name }');
  for (let n = 0; n < 20; n++) {
    const context = { n };
    script.runInNewContext(context);
    assert.strictEqual(context.out, `${n}ReferenceError`);
  }
});

test('DONT_CONTEXTIFY gives the global object itself', () => {
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  assert.strictEqual(vm.runInContext('var a = 1; Object.freeze(globalThis)', context), context);
  assert.ok(vm.isContext(context) && context.a === 1 && context.Array !== Array);
});

test("a context's promise jobs take their turn in the one queue, with their stores", async () => {
  const storage = new AsyncLocalStorage();
  const seen = [];
  const log = (what) => seen.push(`${what}${storage.getStore() ?? ''}`);
  queueMicrotask(() => log('a'));
  const code = 'Promise.resolve().then(() => log("b")); (async () => log("c", await 0))()';
  storage.run(1, () => vm.runInNewContext(code, { log }));
  queueMicrotask(() => log('d'));
  process.nextTick(log, 'tick');
  await setImmediate();
  assert.deepStrictEqual(seen, ['tick', 'a', 'b1', 'c1', 'd']);
});

test('afterEvaluate runs the jobs of its context after each script, and at no other time', async () => {
  const seen = [];
  const context = vm.createContext({ seen }, { microtaskMode: 'afterEvaluate' });
  const code = `(async () => {
    seen.push(await 1);
    seen.push(await new Promise((resolve) => (this.resume = resolve)));
  })()`;
  vm.runInContext(code, context);
  assert.deepStrictEqual(seen, [1]);
  context.resume(2);
  await setImmediate();
  assert.deepStrictEqual(seen, [1]);
  vm.runInContext('', context);
  assert.deepStrictEqual(seen, [1, 2]);
});

test("a rejection in a context is the process's", async () => {
  const heard = new Promise((resolve) => process.once('unhandledRejection', resolve));
  vm.runInNewContext('Promise.reject(5)');
  assert.strictEqual(await heard, 5);
});

test("a context has the program's clock and time zone", () => {
  assert.ok(Math.abs(vm.runInNewContext('Date.now()') - Date.now()) < 60_000);
  const before = vm.createContext();
  process.env.TZ = 'Asia/Tokyo';
  for (const context of [before, vm.createContext()]) {
    assert.strictEqual(vm.runInContext('new Date(0).getHours()', context), 9);
  }
});

test('code from strings can be forbidden', () => {
  const context = vm.createContext({}, { codeGeneration: { strings: false } });
  const ways = [
    'eval',
    'Function',
    '(() => {}).constructor',
    '(async function* () {}).constructor',
  ];
  for (const way of ways) {
    assert.throws(() => vm.runInContext(`${way}("1")`, context), { name: 'EvalError' });
  }
  assert.strictEqual(vm.runInContext('(() => {}) instanceof Function', context), true);
});
