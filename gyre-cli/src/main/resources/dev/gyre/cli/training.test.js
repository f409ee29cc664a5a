'use strict';
const assert = require('node:assert');
const { stat } = require('node:fs/promises');
const { test } = require('node:test');

test('a file has one size', async () => {
  const [first, second] = await Promise.all([stat(__filename), stat(__filename)]);
  assert.strictEqual(first.size, second.size);
});
