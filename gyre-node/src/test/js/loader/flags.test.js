'use strict';
// real time

const assert = require('assert');
const { spawnSync } = require('child_process');
const { test } = require('../harness');
const { plant } = require('./tree');

const start = (files, ...args) =>
  spawnSync(process.execPath, args, { cwd: plant(files).root, encoding: 'utf8' });

test('the await that never settles is shown, in a file whose enum is compiled', () => {
  const code = 'enum E { A = 7 }\nconsole.log(await E.A);\nawait new Promise(() => {});\nawait 1;';
  const { stdout, stderr, status } = start(
    { 'a.mts': code },
    '--experimental-transform-types',
    'a.mts',
  );
  assert.match(stderr, /unsettled top-level await at .*a\.mts:\d+\nawait new Promise/);
  assert.deepStrictEqual([stdout, status], ['7\n', 13]);
});
