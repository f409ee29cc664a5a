'use strict';

const assert = require('node:assert');
const { test } = require('../harness');
const cases = require('./fixtures/using');

test('resources go in reverse, however the block ends', () => {
  assert.deepStrictEqual(cases.order(), ['b', 'a', 'inner', 'body', 'c', 'one', 'two']);
});

test('an error in disposal suppresses the one before it', () => {
  assert.throws(cases.twoErrors, { name: 'SuppressedError', error: 'late', suppressed: 'early' });
  assert.throws(cases.notDisposable, TypeError);
});

test('await using takes as many turns of the promise queue as on Node', async () => {
  assert.deepStrictEqual(await cases.turns(), [0, 'sync', 'async', 1, 'fallback', 2, 3, 'after']);
});

test('lines keep their numbers', () => {
  assert.match(cases.stack(), /using\.js:5:/);
});

test('a stack disposes of what was moved to it, once', async () => {
  const log = [];
  const first = new globalThis.DisposableStack();
  first.adopt(1, (value) => log.push(value));
  first.defer(() => log.push(2));
  const second = first.move();
  first.dispose();
  assert.throws(() => first.use(null), ReferenceError);
  assert.deepStrictEqual(log, []);
  second.dispose();
  second.dispose();
  const third = new globalThis.AsyncDisposableStack();
  third.use({ [Symbol.asyncDispose]: async () => log.push(await 3) });
  await third.disposeAsync();
  assert.deepStrictEqual(log, [2, 1, 3]);
});
