'use strict';
const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { test } = require('../harness');

test('a then on a fulfilled promise queues in turn with every other kind of job', async () => {
  const order = [];
  const note = (name) => () => void order.push(name);
  const { promise, resolve } = Promise.withResolvers();
  promise.then(note('pending'));
  Promise.resolve().then(note('first')).then(note('chained'));
  resolve();
  Promise.reject(1).then(note('never'), note('rejected'));
  queueMicrotask(note('microtask'));
  Promise.resolve().then(5).then(note('passed on'));
  Promise.resolve()
    .then(() => Promise.resolve())
    .then(note('adopted'));
  Promise.resolve().then().then().then(note('third round')).then(note('fourth round'));
  await new Promise(setImmediate);
  assert.deepStrictEqual(order, [
    ...['first', 'pending', 'rejected', 'microtask', 'chained', 'passed on'],
    ...['third round', 'adopted', 'fourth round'],
  ]);
});

test("a handler's result settles the promise that then returned", async () => {
  const after = (handler) => Promise.resolve(2).then(handler);
  assert.strictEqual(await after((n) => n * 3), 6);
  assert.deepStrictEqual(await after((n) => [n]), [2]);
  assert.strictEqual(await after(() => ({ then: (resolve) => resolve('inner') })), 'inner');
  assert.strictEqual(await after(new Proxy((n) => n + 1, {})), 3);
  await assert.rejects(
    after(() => assert.fail('thrown')),
    /thrown/,
  );
  const itself = after(() => itself);
  await assert.rejects(itself, TypeError);
});

test('a handler that overflows the stack rejects its promise', async () => {
  const descend = () => descend() + 1;
  await assert.rejects(Promise.resolve().then(descend), RangeError);
});

test('subclasses and species still make the promises', () => {
  class Special extends Promise {}
  assert.ok(Special.resolve(1) instanceof Special);
  assert.ok(Special.resolve(1).then(Boolean) instanceof Special);
  const plain = Promise.resolve(1);
  assert.strictEqual(Promise.resolve(plain), plain);
  plain.constructor = { [Symbol.species]: Special };
  assert.ok(plain.then(Boolean) instanceof Special);
});

test('then and resolve are built-in functions', () => {
  const { then } = Promise.prototype;
  assert.deepStrictEqual([then.name, then.length], ['then', 2]);
  assert.deepStrictEqual([Promise.resolve.name, Promise.resolve.length], ['resolve', 1]);
  assert.strictEqual(String(then), 'function then() { [native code] }');
  assert.deepStrictEqual(Object.keys(Promise.prototype), []);
  assert.throws(() => then.call({}, Boolean), TypeError);
  assert.throws(() => Promise.resolve.call(undefined, 1), TypeError);
  assert.throws(() => new Promise.resolve(1), TypeError);
});

test('a handler runs in the context of its then, and leaves none behind', async () => {
  const storage = new AsyncLocalStorage();
  const fulfilled = storage.run('made', () => Promise.resolve());
  const inside = storage.run('asked', () => fulfilled.then(() => storage.getStore()));
  const outside = fulfilled.then(() => storage.getStore());
  assert.deepStrictEqual([await inside, await outside], ['asked', undefined]);
});

test("a handler's stack names the function that awaits it", async () => {
  async function waiter() {
    return await Promise.resolve().then(() => new Error().stack);
  }
  assert.match(await waiter(), /at async waiter/);
});
