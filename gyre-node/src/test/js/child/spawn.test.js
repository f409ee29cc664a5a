'use strict';
// real time

const assert = require('node:assert/strict');
const { exec, execFile, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { promisify } = require('node:util');
const { test } = require('../harness');

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'child-')));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

const sh = (script, options) => spawn('/bin/sh', ['-c', script], options);
const outputOf = (script, options) => text(sh(script, options).stdout);
const run = promisify(exec);

function record(child) {
  const events = [];
  for (const name of ['spawn', 'error', 'exit', 'close']) {
    child.on(name, (first) => events.push(`${name} ${first?.code ?? first}`));
  }
  return new Promise((resolve) => child.on('close', () => resolve(events)));
}

test('output comes before exit, and close waits for a grandchild that holds a pipe', async () => {
  const child = sh('echo early; (read word <&3; echo $word) & exit 7', {
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const events = [];
  child.stdout.on('data', (chunk) => events.push(`${chunk}`));
  child.on('exit', (code) => {
    events.push(code);
    child.stdio[3].end('late\n');
  });
  assert.deepEqual(await once(child, 'close'), [7, null]);
  assert.deepEqual(events, ['early\n', 7, 'late\n']);
});

test('a program that cannot start gives error and close', async () => {
  fs.writeFileSync(`${folder}/plain`, '');
  assert.deepEqual(await record(spawn('no-such-program')), ['error ENOENT', 'close -2']);
  assert.deepEqual(await record(spawn(`${folder}/plain`)), ['error EACCES', 'close -13']);
  assert.deepEqual(await record(sh('', { cwd: `${folder}/no` })), ['error ENOENT', 'close -2']);
  assert.throws(() => sh('', { cwd: `${folder}/plain` }), { code: 'ENOTDIR', syscall: 'spawn' });
  assert.throws(() => sh('x'.repeat(200_000)), { code: 'E2BIG' });
});

test("the child's PATH is searched from its folder, and a bare script gets a shell", async () => {
  fs.mkdirSync(`${folder}/bin`);
  fs.writeFileSync(`${folder}/bin/greet`, 'echo "hello $1"', { mode: 0o755 });
  const child = spawn('greet', ['you'], { cwd: folder, env: { PATH: '/nowhere:bin' } });
  assert.equal(await text(child.stdout), 'hello you\n');
});

test("it gets the program's folder and environment, or just those that are given", async () => {
  process.chdir(folder);
  process.env.GREETING = 'héllo';
  assert.equal(await outputOf('pwd; echo $GREETING'), `${folder}\nhéllo\n`);
  const env = Object.assign(Object.create({ A: 1 }), { B: null, C: undefined });
  assert.equal(await text(spawn('/usr/bin/env', { env }).stdout), 'B=null\nA=1\n');
  const named = spawn('cat', ['/proc/self/cmdline'], { argv0: 'other' });
  assert.equal(await text(named.stdout), 'other\0/proc/self/cmdline\0');
});

test('it inherits no other descriptor, and no signal is blocked or ignored', async () => {
  const stdio = ['ignore', 'pipe', 'ignore', 'ignore', 'pipe'];
  assert.equal(await outputOf('ls /proc/$$/fd; :', { stdio }), '0\n1\n2\n4\n');
  const status = await text(spawn('cat', ['/proc/self/status']).stdout);
  assert.match(status, /SigBlk:\s0+\nSigIgn:\s0+\n/);
});

test('a descriptor or the stream of another child can be its own', async () => {
  const file = fs.openSync(`${folder}/log`, 'w');
  const source = sh('echo piped');
  const sink = spawn('tr', ['a-z', 'A-Z'], { stdio: [source.stdout, file, file] });
  fs.closeSync(file);
  await once(sink, 'close');
  source.stdout.destroy();
  assert.equal(fs.readFileSync(`${folder}/log`, 'utf8'), 'PIPED\n');
});

test('a detached child leads a group, which can be signalled', async () => {
  const child = sh('sleep 60 & echo up; wait', { detached: true });
  await once(child.stdout, 'data');
  process.kill(-child.pid, 'SIGKILL');
  assert.deepEqual(await once(child, 'close'), [null, 'SIGKILL']);
});

test('it can run as another user, if this one may choose', async () => {
  if (process.getuid() !== 0) return assert.throws(() => sh('', { uid: 0 }), { code: 'EPERM' });
  const ids = await outputOf('id -u; id -G', { uid: 4001, gid: 4002, cwd: '/' });
  assert.equal(ids, '4001\n4002\n');
  assert.equal(await outputOf('id -u'), '0\n');
});

test('kill, timeout and abort end it, and leave no zombie', async () => {
  const killed = spawn('sleep', ['60']);
  assert.equal(killed.kill('SIGINT'), true);
  assert.deepEqual(await once(killed, 'exit'), [null, 'SIGINT']);
  assert.equal(killed.kill(), false);
  assert.equal(fs.existsSync(`/proc/${killed.pid}`), false);
  const late = spawn('sleep', ['60'], { timeout: 1, killSignal: 'SIGKILL' });
  assert.deepEqual(await once(late, 'exit'), [null, 'SIGKILL']);
  assert.deepEqual(await record(spawn('sleep', ['60'], { signal: AbortSignal.abort() })), [
    'spawn undefined',
    'error ABORT_ERR',
    'exit null',
    'close null',
  ]);
});

test('a slow reader holds the child back', async () => {
  const child = spawn('head', ['-c', '8000000', '/dev/zero']);
  let total = 0;
  for await (const chunk of child.stdout) {
    assert.ok(chunk.length < 1_000_000);
    total += chunk.length;
    await new Promise(setImmediate);
  }
  assert.equal(total, 8_000_000);
});

test('exec collects output, and describes a failure', async () => {
  assert.deepEqual({ ...(await run('echo a; echo b >&2')) }, { stdout: 'a\n', stderr: 'b\n' });
  const cmd = 'echo why >&2; exit 3';
  const message = `Command failed: ${cmd}\nwhy\n`;
  await assert.rejects(run(cmd), { message, cmd, code: 3, killed: false, signal: null });
  await assert.rejects(run('exec sleep 60', { timeout: 1 }), { killed: true, signal: 'SIGTERM' });
  const code = 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
  await assert.rejects(run('exec yes', { maxBuffer: 3 }), { code, stdout: 'y\ny' });
  assert.equal((await run('echo a', { maxBuffer: undefined })).stdout, 'a\n');
  const { stdout } = await promisify(execFile)('echo', ['$HOME'], { encoding: 'buffer' });
  assert.deepEqual(stdout, Buffer.from('$HOME\n'));
});

test("bad arguments get Node's codes", () => {
  for (const [code, ...args] of [
    ['ERR_INVALID_ARG_TYPE', 1],
    ['ERR_INVALID_ARG_VALUE', ''],
    ['ERR_INVALID_ARG_VALUE', 'true', ['a\0b']],
    ['ERR_INVALID_ARG_VALUE', 'true', { env: { A: '\0' } }],
    ['ERR_INVALID_ARG_TYPE', 'true', { uid: 0.5 }],
    ['ERR_OUT_OF_RANGE', 'true', { timeout: -1 }],
    ['ERR_UNKNOWN_SIGNAL', 'true', { killSignal: 'SIGNONE' }],
    ['ERR_IPC_ONE_PIPE', 'true', { stdio: ['ipc', 'ipc'] }],
    ['ERR_INVALID_ARG_VALUE', 'true', { stdio: [{}] }],
  ]) {
    assert.throws(() => spawn(...args), { code });
  }
});
