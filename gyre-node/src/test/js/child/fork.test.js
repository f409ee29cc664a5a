'use strict';
// In virtual time each child is a further loop. The command's tests run this with real processes.

const assert = require('node:assert/strict');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { test } = require('../harness');

const start = (code, options) => fork(require.resolve('./forked'), [code], options);
const next = async (child) => (await once(child, 'message'))[0];
const ECHO = 'process.on("message", (message) => process.send(message))';

test('what a child sent before its exit arrives first, in order', async () => {
  const child = start('for (const n of [1, 2, 3]) process.send(n, () => n > 2 && process.exit(5))');
  const events = [];
  for (const name of ['message', 'disconnect']) child.on(name, (n) => events.push(n ?? name));
  assert.deepEqual(await once(child, 'close'), [5, null]);
  assert.deepEqual(events, [1, 2, 3, 'disconnect']);
  const [error] = await new Promise((resolve) => child.send(4, (...args) => resolve(args)));
  assert.equal(error.code, 'ERR_IPC_CHANNEL_CLOSED');
});

test('a message may be larger than the channel, and a disconnect frees the child', async () => {
  const child = start(ECHO);
  const large = 'é\n'.repeat(600_000);
  assert.equal(child.send(large), false);
  child.send({ skipped: undefined, date: new Date(0) });
  const heard = [];
  await new Promise((resolve) =>
    child.on('message', (each) => heard.push(each) === 2 && resolve()),
  );
  assert.ok(heard[0] === large);
  assert.deepEqual(heard[1], { date: '1970-01-01T00:00:00.000Z' });
  child.disconnect();
  assert.deepEqual([child.connected, child.channel], [false, null]);
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});

test('advanced serialization keeps types and cycles', async () => {
  const child = start(ECHO, { serialization: 'advanced' });
  const value = { map: new Map([[1n, Buffer.alloc(70_000, 1)]]), floats: new Float64Array([0.5]) };
  value.self = value;
  child.send(value);
  assert.deepEqual(await next(child), value);
  child.disconnect();
});

test('messages wait for a listener', async () => {
  const child = start('setTimeout(() => process.once("message", (m) => process.send(m + 1)), 20)');
  child.send(1);
  assert.equal(await next(child), 2);
});

test('it is a process of its own, which hears signals and dies of them', async () => {
  const child = start(`
    process.on('message', () => {}).once('SIGUSR2', (name) => process.send(name));
    process.send([process.pid, process.ppid, process.env.NODE_CHANNEL_FD])`);
  assert.deepEqual(await next(child), [child.pid, process.pid, null]);
  assert.notEqual(child.pid, process.pid);
  process.kill(child.pid, 'SIGUSR2');
  assert.equal(await next(child), 'SIGUSR2');
  child.kill();
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGTERM']);
  assert.throws(() => process.kill(child.pid, 0), { code: 'ESRCH' });
});

test('its standard streams and extra descriptors can be pipes', async () => {
  const child = start(
    `process.stdin.pipe(process.stdout);
     new (require('node:net').Socket)({ fd: 4 }).end('extra').resume();
     process.stdin.on('end', () => { throw new Error('on purpose'); })`,
    { stdio: ['pipe', 'pipe', 'pipe', 'ipc', 'pipe'] },
  );
  assert.equal(await text(child.stdio[4]), 'extra');
  child.stdin.end('through');
  const ends = [text(child.stdout), text(child.stderr), once(child, 'exit')];
  const [out, err, [code]] = await Promise.all(ends);
  assert.deepEqual([out, code], ['through', 1]);
  assert.match(err, /Error: on purpose/);
});

test('output larger than a pipe waits for the reader', async () => {
  const child = start('process.stdout.write("x".repeat(2_500_000))', { silent: true });
  assert.equal((await text(child.stdout)).length, 2_500_000);
});

test("a worker's signal to its process reaches the main thread", async () => {
  const child = start(`
    process.on('message', () => {}).on('SIGHUP', (name) => process.send(name));
    new (require('node:worker_threads').Worker)('process.kill(process.pid, "SIGHUP")', { eval: true })`);
  assert.equal(await next(child), 'SIGHUP');
  child.disconnect();
});
