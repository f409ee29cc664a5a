'use strict';
const assert = require('assert');
const timers = require('timers/promises');
const { test } = require('../harness');

test('callbacks get their arguments and their own handle as this', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const timer = setTimeout(
    function (...args) {
      resolve([this, args]);
    },
    1,
    'a',
    2,
  );
  const [receiver, args] = await promise;
  assert.strictEqual(receiver, timer);
  assert.deepStrictEqual(args, ['a', 2]);
});

test('a timer is cleared by its number, and junk is ignored', async () => {
  const seen = [];
  clearTimeout(`${+setTimeout(() => seen.push('timeout'), 1)}`);
  clearTimeout(setInterval(() => seen.push('interval'), 1));
  for (const junk of [undefined, null, {}, 987654]) clearTimeout(junk);
  clearImmediate({});
  await timers.setTimeout(5);
  assert.deepStrictEqual(seen, []);
});

test('refresh inside the callback arms the timer again', async () => {
  let runs = 0;
  await new Promise((resolve) => {
    const timer = setTimeout(() => (++runs < 3 ? timer.refresh() : resolve()), 1);
  });
  assert.strictEqual(runs, 3);
});

test('an aborted promise timer rejects six jobs later', async () => {
  const controller = new AbortController();
  let jobs = 0;
  let reason;
  timers
    .setTimeout(1000, 0, { signal: controller.signal })
    .catch((error) => (reason = error.cause));
  controller.abort('enough');
  for (; reason === undefined; jobs++) await null;
  assert.deepStrictEqual([jobs, reason], [6, 'enough']);
});

test('an interval iterator makes up for the beats that it missed', async () => {
  const controller = new AbortController();
  let beats = 0;
  await assert.rejects(
    async () => {
      for await (const beat of timers.setInterval(5, 1, { signal: controller.signal })) {
        beats += beat;
        if (beats === 1) await timers.setTimeout(100).then(() => controller.abort());
      }
    },
    { name: 'AbortError' },
  );
  assert.ok(beats > 2, `${beats} beats`);
});

test('promise timers reject bad arguments rather than throw', async () => {
  await assert.rejects(timers.setTimeout('1'), { code: 'ERR_INVALID_ARG_TYPE' });
  await assert.rejects(timers.setImmediate(0, { ref: 1 }), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('_idleStart is when the delay began', async () => {
  const timer = setTimeout(() => {}, 50_000);
  const began = timer._idleStart;
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.strictEqual(timer._idleStart, began);
  assert.ok(timer.refresh()._idleStart >= began + 29);
  assert.ok(timer._idleStart <= process.uptime() * 1000);
  clearTimeout(timer);
});

test('refresh heeds a new _idleTimeout', async () => {
  const order = [];
  Object.assign(
    setTimeout(() => order.push('shortened'), 50_000),
    { _idleTimeout: 5 },
  ).refresh();
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.deepStrictEqual(order, ['shortened']);
});

test('an immediate shows its callback until it is cleared', () => {
  const immediate = setImmediate(assert.fail);
  assert.strictEqual(immediate._onImmediate, assert.fail);
  clearImmediate(immediate);
  assert.strictEqual(immediate._onImmediate, null);
});
