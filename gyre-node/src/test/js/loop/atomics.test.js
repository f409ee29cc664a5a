'use strict';
const assert = require('node:assert');
const { test } = require('../harness');

const shared = () => new SharedArrayBuffer(16);
/** A wait does not keep the loop alive. @param {unknown} promise */
const alive = (promise) => {
  const timer = setInterval(() => {}, 1000);
  return Promise.resolve(promise).finally(() => clearInterval(timer));
};
/** @type {any} */
const { wait, waitAsync, notify } = Atomics;

test('a wait that cannot begin says why at once', () => {
  const words = new Int32Array(shared());
  assert.strictEqual(wait(words, 0, 1), 'not-equal');
  assert.strictEqual(wait(words, 0, 0, -1), 'timed-out');
  assert.deepStrictEqual(waitAsync(words, 0, 1), { async: false, value: 'not-equal' });
  assert.deepStrictEqual(waitAsync(words, 0, 0, 0), { async: false, value: 'timed-out' });
  assert.strictEqual(wait(new BigInt64Array(shared()), 1, 1n << 40n), 'not-equal');
});

test('notify wakes the first to wait on that word, through any view, in a later turn', async () => {
  const words = new Int32Array(shared());
  /** @type {string[]} */
  const heard = [];
  const waits = [1, 2, 1, 1].map((index, i) =>
    waitAsync(words, index, 0, 50).value.then((/** @type {string} */ how) => heard.push(i + how)),
  );
  assert.strictEqual(notify(new Int32Array(words.buffer, 4), 0, 2), 2);
  for (let i = 0; i < 5; i++) await null;
  assert.deepStrictEqual(heard, []);
  await alive(Promise.all(waits));
  assert.deepStrictEqual(heard, ['0ok', '2ok', '1timed-out', '3timed-out']);
  assert.strictEqual(notify(words, 1), 0);
});

test('bad arguments are refused', () => {
  assert.throws(() => wait(new Int8Array(shared()), 0, 0), /^TypeError: .*not an int32 or Big/);
  assert.throws(() => wait(new Int32Array(4), 0, 0), /^TypeError: .*not a shared typed array/);
  assert.throws(() => notify(new Int32Array(shared()), 4), /^RangeError: Invalid atomic access/);
  assert.strictEqual(notify(new Int32Array(4), 0), 0);
});
