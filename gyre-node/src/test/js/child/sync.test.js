'use strict';

const assert = require('node:assert/strict');
const { execFileSync, execSync, spawnSync } = require('node:child_process');
const { test } = require('../harness');

const gyre = (code, options) =>
  spawnSync(process.execPath, ['-e', code], { encoding: 'utf8', ...options });

test('input and output larger than a pipe cross at once', () => {
  const input = Buffer.alloc(3_000_000, 'abcdefg');
  assert.ok(spawnSync('cat', { input, maxBuffer: Infinity }).stdout.equals(input));
});

test('each pipe has its place in the output', () => {
  const stdio = ['pipe', 'ignore', 'pipe', 'pipe'];
  const result = spawnSync('echo e >&2; echo x >&3; exit 2', {
    shell: true,
    stdio,
    encoding: 'utf8',
  });
  assert.deepEqual([result.status, result.output], [2, [null, null, 'e\n', 'x\n']]);
});

test('a limit ends the child, and is the error', () => {
  const late = spawnSync('sleep', ['60'], { timeout: 1 });
  assert.deepEqual([late.error.code, late.status, late.signal], ['ETIMEDOUT', null, 'SIGTERM']);
  assert.equal(spawnSync('yes', { maxBuffer: 10 }).error.code, 'ENOBUFS');
});

test('a missing program is a result, and a failure of exec is thrown', () => {
  const { error, pid, output } = spawnSync('no-such-program', ['a']);
  assert.deepEqual([error.syscall, error.spawnargs], ['spawnSync no-such-program', ['a']]);
  assert.deepEqual([pid, output], [0, null]);
  assert.throws(() => execFileSync('no-such-program'), { code: 'ENOENT', status: null });
  assert.throws(() => execSync('echo no >&2; exit 4', { stdio: 'pipe' }), {
    message: 'Command failed: echo no >&2; exit 4\nno\n',
    status: 4,
  });
});

test('process.execPath takes flags, input and an environment of its own', () => {
  const code =
    'console.log(fs.readFileSync(0, "utf8"), process.env, process.cwd()); process.exit(258)';
  const { stdout, status } = gyre(code, { input: 'in', env: { A: '1' }, cwd: '/' });
  assert.deepEqual([stdout, status], ["in { A: '1' } /\n", 2]);
  assert.equal(spawnSync(process.execPath, ['--no-such-flag']).status, 9);
  assert.equal(`${spawnSync(process.execPath, { input: 'console.log(6 * 7)' }).stdout}`, '42\n');
});

test('limits hold for process.execPath too', () => {
  const late = gyre('setInterval(() => {}, 10)', { timeout: 50 });
  assert.deepEqual([late.error.code, late.signal], ['ETIMEDOUT', 'SIGTERM']);
  assert.equal(gyre('setInterval(console.log, 1, 1)', { maxBuffer: 5 }).error.code, 'ENOBUFS');
});
