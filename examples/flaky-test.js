// This test passes, unless the disk is slow. Find all outcomes to see it fail, and then mend it.
const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

let size;
async function load() {
  size = (await fs.stat(__filename)).size;
}

test('load finds the size', async () => {
  load();
  await sleep(20); // Long enough, surely?
  assert.ok(size > 0, 'it has not loaded yet');
});

// Prints, in virtual time:
//   ✔ load finds the size (20ms)
//   ℹ tests 1
//   ℹ suites 0
//   ℹ pass 1
//   ℹ fail 0
//   ℹ cancelled 0
//   ℹ skipped 0
//   ℹ todo 0
//   ℹ duration_ms 21
