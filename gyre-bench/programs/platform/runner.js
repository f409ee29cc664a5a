'use strict';
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');

let folder = '';

/** @param {number} count */
function runTests(count) {
  const file = `${folder}/a.test.js`;
  const code = `for (let i = 0; i < ${count}; i++) require('node:test')((t) => t.assert.ok(i >= 0));`;
  writeFileSync(file, code);
  assert.match(`${execFileSync(process.execPath, ['--test', file])}`, RegExp(`pass ${count}\n`));
}

module.exports = {
  async setUp() {
    folder = mkdtempSync(`${tmpdir()}/bench-`);
  },
  async tearDown() {
    rmSync(folder, { recursive: true });
  },
  '--test on one test': async () => runTests(1),
  '--test on 1000 tests': async () => runTests(1000),
};
