'use strict';
const assert = require('assert');
const { test } = require('../harness');

const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));

test('5,000 nested calls work', () => {
  assert.strictEqual(depth(5000), 5000);
});

test('runaway recursion is a RangeError, also in an async function', async () => {
  assert.throws(() => depth(-1), RangeError);
  await assert.rejects(async () => depth(-1), RangeError);
  await assert.rejects(Promise.resolve(-1).then(depth), RangeError);
  await assert.rejects(new Promise(() => depth(-1)), RangeError);
  await assert.rejects(async () => depth(await -1), RangeError);
});
