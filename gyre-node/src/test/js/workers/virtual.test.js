'use strict';
const assert = require('assert');
const { once } = require('events');
const fs = require('fs');
const { text } = require('stream/consumers');
const threads = require('worker_threads');
const { test } = require('../harness');
const { eventsOf, start } = require('./start');

test('a worker comes online, is heard in order, and exits by itself alone', async () => {
  threads.setEnvironmentData('unit', 'kg');
  const worker = start(
    ({ parentPort, workerData, getEnvironmentData }) => {
      parentPort.postMessage([
        workerData,
        getEnvironmentData('unit'),
        process.env,
        process.argv[2],
      ]);
      setImmediate(() => parentPort.postMessage('dropped'));
      process.exit(3);
    },
    { workerData: new Map([[1, 2n]]), env: { ONLY: 1 }, argv: [7] },
  );
  const heard = [new Map([[1, 2n]]), 'kg', { ONLY: '1' }, '7'];
  assert.deepStrictEqual(await eventsOf(worker), ['online', heard, 3]);
  assert.strictEqual(worker.threadId, -1);
});

test("an uncaught error keeps its type and properties, through a nested worker's too", async () => {
  const [, error, code] = await eventsOf(
    start(({ Worker }) => {
      const inner = "throw Object.assign(new RangeError('far', { cause: [1] }), { code: 'E' })";
      return new Worker(inner, { eval: true });
    }),
  );
  assert.ok(error instanceof RangeError);
  assert.deepStrictEqual([error.message, error.code, error.cause, code], ['far', 'E', [1], 1]);
});

test('what belongs to the process is refused', async () => {
  const [, error] = await eventsOf(start(() => process.chdir('..')));
  assert.strictEqual(error.code, 'ERR_WORKER_UNSUPPORTED_OPERATION');
});

test('bad arguments start nothing', () => {
  const { Worker } = threads;
  assert.throws(() => new Worker('bare.js'), { code: 'ERR_WORKER_PATH' });
  assert.throws(() => start(() => {}, { execArgv: ['--no-such'] }), {
    code: 'ERR_WORKER_INVALID_EXEC_ARGV',
  });
  assert.throws(() => start(() => {}, { workerData: () => {} }), { name: 'DataCloneError' });
});

test('ports, buffers and streams move to a worker', async () => {
  const { port1, port2 } = new MessageChannel();
  const buffer = Uint8Array.of(5).buffer;
  const stream = ReadableStream.from(['a', 'b']);
  port1.postMessage('early');
  start(
    ({ workerData: [port, moved, chunks] }) =>
      port.once('message', async (first) =>
        port.postMessage([first, new Uint8Array(moved)[0], await Array.fromAsync(chunks)]),
      ),
    { workerData: [port2, buffer, stream], transferList: [port2, buffer, stream] },
  );
  assert.ok(buffer.detached);
  const closed = once(port1, 'close');
  assert.deepStrictEqual(await once(port1, 'message'), [['early', 5, ['a', 'b']]]);
  await closed;
});

test('a thread that waits or spins on shared memory lets the other run', async () => {
  const words = new Int32Array(new SharedArrayBuffer(8));
  const { port1, port2 } = new MessageChannel();
  start(
    ({ workerData: [shared, port] }) => {
      while (Atomics.load(shared, 0) === 0);
      port.postMessage('done');
      Atomics.store(shared, 1, 1);
      Atomics.notify(shared, 1);
    },
    { workerData: [words, port2], transferList: [port2] },
  );
  assert.strictEqual(Atomics.wait(words, 1, 0, 50), 'timed-out');
  Atomics.store(words, 0, 1);
  assert.notStrictEqual(Atomics.wait(words, 1, 0), 'timed-out');
  assert.deepStrictEqual(threads.receiveMessageOnPort(port1), { message: 'done' });
});

test('threads have one clock', async () => {
  const before = performance.now();
  const [, now] = await eventsOf(
    start(({ parentPort }) => setTimeout(() => parentPort.postMessage(performance.now()), 30)),
  );
  assert.ok(now >= before + 29 && now <= performance.now());
});

test('a worker that spins on the clock holds up no timer, and can be ended', async () => {
  const worker = start(() => {
    while (Date.now() > 0);
  });
  await once(worker, 'online');
  await new Promise((resolve) => setTimeout(resolve, 20));
  assert.strictEqual(await worker.terminate(), 1);
});

test("a worker reaches its parent's server, with a Blob and a file that it was given", async () => {
  fs.writeFileSync('given.txt', 'file');
  const file = await fs.promises.open('given.txt');
  const server = require('net').createServer().listen(0);
  start(
    async ({ workerData: [port, blob, handle] }) => {
      const words = `${await blob.text()} ${await handle.readFile('utf8')}`;
      await handle.close();
      require('net').connect(port).end(words);
    },
    { workerData: [server.address().port, new Blob(['blob']), file], transferList: [file] },
  );
  assert.strictEqual(file.fd, -1);
  assert.strictEqual(await text((await once(server, 'connection'))[0]), 'blob file');
  server.close();
});

test('standard streams carry more than their window, both ways', async () => {
  const worker = start(() => process.stdin.pipe(process.stdout), { stdin: true, stdout: true });
  for (let i = 0; i < 6; i++) worker.stdin.write(Buffer.alloc(1 << 19, 'a'));
  worker.stdin.end('z');
  assert.strictEqual(await text(worker.stdout), `${'a'.repeat(3 << 20)}z`);
});

test('the environment and descriptors can be shared', async () => {
  fs.writeFileSync('shared.txt', 'both');
  const fd = fs.openSync('shared.txt');
  const worker = start(
    ({ workerData }) => (process.env.READ = require('fs').readFileSync(workerData, 'utf8')),
    { workerData: fd, env: threads.SHARE_ENV },
  );
  await once(worker, 'exit');
  assert.strictEqual(process.env.READ, 'both');
  fs.closeSync(fd);
});

test('a broadcast and a message to an id cross threads', async () => {
  const channel = new BroadcastChannel('news');
  const worker = start(({ parentPort }) => {
    parentPort.ref();
    process.on('workerMessage', (value) => new BroadcastChannel('news').postMessage(value));
  });
  const heard = once(channel, 'message');
  await threads.postMessageToThread(worker.threadId, 'hello');
  assert.strictEqual((await heard)[0].data, 'hello');
  channel.close();
  assert.strictEqual(await worker.terminate(), 1);
});
