'use strict';

const assert = require('assert');
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const { run } = require('node:test');
const { junit } = require('node:test/reporters');
const { test } = require('../harness');

const cwd = `${__dirname}/fixtures`;
const start = (args, env) =>
  spawnSync(process.execPath, args, { cwd, encoding: 'utf8', env: { ...process.env, ...env } });

test('--test runs a file with its hooks, and reports each kind of result in order', () => {
  const { stdout, status } = start(['--test', '--test-reporter=tap', 'sh*.js']);
  const lines = (pattern) =>
    stdout
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => pattern.test(line));
  assert.deepStrictEqual(lines(/^(not )?ok|^failureType/), [
    'ok 1 - adds',
    ...['not ok 2 - rounds', "failureType: 'testCodeFailure'"],
    'ok 3 - prints # SKIP',
    ...['not ok 4 - refunds # TODO', "failureType: 'testCodeFailure'"],
    ...['not ok 1 - till', "failureType: 'subtestsFailed'"],
    ...['not ok 1 - hangs', "failureType: 'testTimeoutFailure'"],
    ...['not ok 2 - counts', "failureType: 'testCodeFailure'"],
    ...['not ok 3 - throws later', "failureType: 'uncaughtException'"],
    ...['not ok 2 - stock', "failureType: 'subtestsFailed'"],
  ]);
  const around = (name) => [`# beforeEach ${name}`, `# afterEach ${name}`];
  const each = ['adds', 'rounds', 'refunds'].flatMap(around);
  assert.deepStrictEqual(lines(/^# (before|after)/), ['# before till', ...each, '# after till']);
  assert.match(stdout, /expected:\n +cents: 2\n +actual:\n +cents: 1\n/);
  assert.match(
    stdout,
    /# tests 8\n# suites 1\n# pass 1\n# fail 4\n# cancelled 1\n# skipped 1\n# todo 1\n/,
  );
  assert.strictEqual(status, 1);
});

test('run() selects tests by name, and feeds a reporter', async () => {
  const events = run({ cwd, files: ['shop.js'], testNamePatterns: ['till adds'] });
  const xml = (await events.compose(junit).toArray()).join('');
  assert.deepStrictEqual(xml.match(/<test\w+ name="\w+"/g), [
    '<testsuite name="till"',
    '<testcase name="adds"',
  ]);
  assert.match(xml, /<!-- pass 1 -->/);
});

test('a snapshot is written on request, and then compared', () => {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/snapshots-`);
  const SNAPSHOTS = `${folder}/receipt.snapshot`;
  try {
    assert.strictEqual(
      start(['--test-update-snapshots', 'receipt.js'], { SNAPSHOTS, TOTAL: '`1' }).status,
      0,
    );
    assert.strictEqual(
      fs.readFileSync(SNAPSHOTS, 'utf8'),
      'exports[`receipt 1`] = `\n{\n  "total": "\\`1"\n}\n`;\n',
    );
    const { stdout, status } = start(['receipt.js'], { SNAPSHOTS, TOTAL: '2' });
    assert.match(stdout, /✖ receipt[^]*\+ .*"total": "2"/);
    assert.strictEqual(status, 1);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
});

test('--test-rerun-failures runs only what has yet to pass', () => {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/reruns-`);
  const again = () => start([`--test-rerun-failures=${folder}/state.json`, 'second-try.js']);
  const [first, second] = [again(), again()];
  fs.rmSync(folder, { recursive: true });
  assert.deepStrictEqual(first.stdout.match(/ran \w+/g), ['ran steady', 'ran shaky']);
  assert.deepStrictEqual(second.stdout.match(/ran \w+/g), ['ran shaky']);
  assert.match(second.stdout, /pass 4\n/);
  assert.deepStrictEqual([first.status, second.status], [1, 0]);
});

test('a plan counts the assertions of four promise jobs after its test', () => {
  const code = `require('node:test')((t) => {
    t.plan(9);
    const next = (left) => left > 0 && queueMicrotask(() => (t.assert.ok(1), next(left - 1)));
    next(8);
  })`;
  assert.match(start(['-e', code]).stdout, /plan expected 9 assertions but received 4/);
});
