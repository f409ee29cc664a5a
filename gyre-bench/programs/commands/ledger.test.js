// As many steady tests as TESTS says, each with a file and a timer.
'use strict';
const assert = require('node:assert');
const { stat } = require('node:fs/promises');
const { test } = require('node:test');
const { setTimeout: delay } = require('node:timers/promises');

for (let i = 0; i < Number(process.env.TESTS); i++) {
  test(`entry ${i}`, async () => {
    const [{ size }, waited] = await Promise.all([stat(__filename), delay(1, i)]);
    assert.deepStrictEqual([size > 0, waited], [true, i]);
  });
}
