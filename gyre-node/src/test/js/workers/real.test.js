'use strict';
// real time
const assert = require('assert');
const { once } = require('events');
const { Worker } = require('worker_threads');
const { test } = require('../harness');
const { eventsOf, start } = require('./start');

test('all that a worker posted comes before its exit', async () => {
  const code = `import { parentPort } from 'node:worker_threads';
    for (let i = 0; i < 3000; i++) parentPort.postMessage(i);`;
  const events = await eventsOf(new Worker(new URL(`data:text/javascript,${code}`)));
  assert.deepStrictEqual(events, ['online', ...Array(3000).keys(), 0]);
});

test('terminate ends a loop and a wait, past every finally', async () => {
  for (const waits of [false, true]) {
    const words = new Int32Array(new SharedArrayBuffer(8));
    const worker = start(
      ({ parentPort, workerData: [shared, blocks] }) => {
        try {
          parentPort.postMessage('stuck');
          for (;;) if (blocks) Atomics.wait(shared, 0, 0);
        } finally {
          shared[1] = 1;
        }
      },
      { workerData: [words, waits] },
    );
    await once(worker, 'message');
    assert.deepStrictEqual([await worker.terminate(), words[1]], [1, 0]);
  }
});

test('a worker that outgrows its heap ends alone', async () => {
  const hoard = () => {
    for (const kept = []; ;) kept.push({ text: `${kept.length}` });
  };
  const resourceLimits = { maxOldGenerationSizeMb: 8 };
  const [, error, code] = await eventsOf(start(hoard, { resourceLimits }));
  assert.deepStrictEqual([error.code, code], ['ERR_WORKER_OUT_OF_MEMORY', 1]);
});

test('a worker warns of closing a descriptor that it did not open', async () => {
  const body = ({ parentPort, workerData: [file, foreign] }) => {
    const fs = require('fs');
    process.removeAllListeners('warning');
    process.on('warning', ({ message }) => parentPort.postMessage(message));
    fs.closeSync(fs.openSync(file));
    fs.open(file, (error, own) => fs.close(own, () => fs.closeSync(foreign)));
  };
  const fd = require('fs').openSync(__filename);
  assert.deepStrictEqual(await eventsOf(start(body, { workerData: [__filename, fd] })), [
    'online',
    `File descriptor ${fd} closed but not opened in unmanaged mode`,
    0,
  ]);
});

test('an async hook is given ports themselves, and a handle that follows its worker', async () => {
  const seen = { MESSAGEPORT: [], WORKER: [] };
  const init = (id, type, trigger, resource) => seen[type]?.push(resource);
  const hook = require('async_hooks').createHook({ init }).enable();
  const { port1 } = new MessageChannel();
  const worker = start(() => {});
  hook.disable();
  assert.strictEqual(seen.MESSAGEPORT[0], port1);
  assert.match(require('util').inspect(port1), /^MessagePort \[EventTarget] {\s+active: true/);
  assert.strictEqual(seen.WORKER[0].hasRef(), true);
  await once(worker, 'exit');
  await new Promise((resolve) => setTimeout(resolve));
  assert.strictEqual(seen.WORKER[0].hasRef(), undefined);
});
