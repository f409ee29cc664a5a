const assert = require('node:assert');
const fs = require('node:fs');
const { runInNewContext } = require('node:vm');
const { test } = require('../harness');

test('paths and dates may come from another context', () => {
  const path = runInNewContext('new Uint8Array([102])');
  fs.writeFileSync(path, '');
  fs.utimesSync(path, 1, runInNewContext('new Date(5000)'));
  assert.strictEqual(fs.statSync('f').mtimeMs, 5000);
  fs.unlinkSync('f');
});
