'use strict';
const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { test } = require('../harness');

/** Gives the result of an await, and how many promise jobs it took. */
function awaited(operand) {
  let jobs = 0;
  const count = () => ++jobs < 9 && queueMicrotask(count);
  queueMicrotask(count);
  return (async () => [await operand, jobs])();
}

test('a primitive or a fulfilled promise takes one job', async () => {
  for (const value of [1, 'text', undefined, null, 2n, Symbol.iterator]) {
    assert.deepStrictEqual(await awaited(value), [value, 1]);
    assert.deepStrictEqual(await awaited(Promise.resolve(value)), [value, 1]);
  }
});

test("a fulfilled promise's value is not asked for its then a second time", async () => {
  const value = {};
  const promise = Promise.resolve(value);
  value.then = assert.fail;
  assert.deepStrictEqual(await awaited(promise), [value, 1]);
});

test('a promise with another constructor takes three', async () => {
  class Heir extends Promise {}
  const marked = Object.assign(Promise.resolve(1), { constructor: Object });
  assert.deepStrictEqual(await awaited(Heir.resolve(1)), [1, 3]);
  assert.deepStrictEqual(await awaited(marked), [1, 3]);
});

test('a getter for the constructor runs once', async () => {
  const promise = Promise.resolve(1);
  const original = Object.getOwnPropertyDescriptor(Promise.prototype, 'constructor');
  let calls = 0;
  Object.defineProperty(Promise.prototype, 'constructor', { get: () => (calls++, Promise) });
  const result = awaited(promise);
  Object.defineProperty(Promise.prototype, 'constructor', original);
  assert.deepStrictEqual([await result, calls], [[1, 1], 1]);
});

test('each call goes on in its own async context', async () => {
  const storage = new AsyncLocalStorage();
  async function later() {
    await 0;
    storage.enterWith(storage.getStore() + '!');
    await Promise.resolve();
    return storage.getStore();
  }
  const stores = await Promise.all(['a', 'b'].map((store) => storage.run(store, later)));
  assert.deepStrictEqual([stores, storage.getStore()], [['a!', 'b!'], undefined]);
});

test('a stack trace after it names the callers that are waiting', async () => {
  async function inner() {
    await 0;
    return new Error().stack;
  }
  async function* generator() {
    await 0;
    yield new Error().stack;
  }
  async function outer() {
    return [await inner(), (await generator().next()).value];
  }
  const [fromFunction, fromGenerator] = await outer();
  assert.match(fromFunction, /at inner .*\n +at async outer /);
  assert.match(fromGenerator, /at .*generator/);
});
