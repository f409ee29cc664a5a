'use strict';
const assert = require('assert');
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { tracingChannel } = require('diagnostics_channel');
const { test } = require('../harness');

const storage = new AsyncLocalStorage();

test('a store follows every kind of callback, and only those', async () => {
  const schedulers = [
    process.nextTick,
    queueMicrotask,
    setImmediate,
    setTimeout,
    (f) => Promise.resolve().then(f),
  ];
  const stores = schedulers.map(
    (schedule, i) =>
      new Promise((resolve) => storage.run(i, schedule, () => resolve(storage.getStore()))),
  );
  assert.deepStrictEqual(await Promise.all(stores), [0, 1, 2, 3, 4]);
  assert.strictEqual(storage.getStore(), undefined);
});

test('a bound function brings its own store', () => {
  const bound = storage.run('inner', () => AsyncResource.bind(() => storage.getStore()));
  assert.strictEqual(storage.run('outer', bound), 'inner');
});

test('a tracing channel tells of each stage, inside its bound store', async () => {
  const tracing = tracingChannel('job');
  const stages = [];
  const hear = (message, name) => stages.push(name.split(':')[2]);
  tracing.subscribe({ start: hear, end: hear, asyncStart: hear, asyncEnd: hear, error: hear });
  tracing.start.bindStore(storage, (context) => context.id);
  const job = async () => Promise.reject(storage.getStore());
  await assert.rejects(tracing.tracePromise(job, { id: 7 }), (reason) => reason === 7);
  assert.deepStrictEqual(stages, ['start', 'end', 'error', 'asyncStart', 'asyncEnd']);
});

test('a refreshed timer keeps its store, unless it had finished', async () => {
  const { AsyncLocalStorage } = require('async_hooks');
  const { setTimeout: sleep } = require('timers/promises');
  const names = new AsyncLocalStorage();
  const seen = [];
  const timer = names.run('set', () => setTimeout(() => seen.push(names.getStore()), 1));
  names.run('waiting', () => timer.refresh());
  await sleep(20);
  names.run('finished', () => timer.refresh());
  await sleep(20);
  assert.deepStrictEqual(seen, ['set', 'finished']);
});
