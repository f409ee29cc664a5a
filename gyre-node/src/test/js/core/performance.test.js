'use strict';
const assert = require('assert');
const { timerify } = require('perf_hooks');
const { setImmediate: turn } = require('timers/promises');
const { test } = require('../harness');

test('an observer hears of a measure between two marks', async () => {
  const { promise, resolve } = Promise.withResolvers();
  new PerformanceObserver((list) => resolve(list.getEntries())).observe({ type: 'measure' });
  performance.mark('start', { startTime: 2 });
  performance.mark('end', { startTime: 7 });
  performance.measure('span', 'start', 'end');
  setImmediate(() => {});
  assert.deepStrictEqual(
    (await promise).map(({ name, duration }) => [name, duration]),
    [['span', 5]],
  );
});

test('a timed function is reported when its promise settles, and not if it throws', async () => {
  const heard = [];
  const observer = new PerformanceObserver((list) => heard.push(...list.getEntries()));
  observer.observe({ type: 'function' });
  const { promise, resolve } = Promise.withResolvers();
  const slow = () => promise;
  const result = timerify(slow)('a');
  assert.throws(timerify(assert.fail));
  await turn();
  assert.strictEqual(heard.length, 0);
  resolve(5);
  assert.strictEqual(await result, 5);
  await turn();
  observer.disconnect();
  assert.deepStrictEqual(
    heard.map(({ name, detail }) => [name, detail]),
    [['slow', ['a']]],
  );
  assert.deepStrictEqual(performance.getEntriesByType('function'), []);
});

test('marks are checked, and listed by time', () => {
  assert.throws(() => performance.mark('a', { startTime: '1' }), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => new PerformanceEntry(), { code: 'ERR_ILLEGAL_CONSTRUCTOR' });
  for (const startTime of [2, 1]) performance.mark(7, { startTime });
  const times = () => performance.getEntriesByName('7').map(({ startTime }) => startTime);
  assert.deepStrictEqual(times(), [1, 2]);
  performance.clearMarks(7);
  assert.deepStrictEqual(times(), []);
  assert.strictEqual(performance.measure('all', null).startTime, 0);
});

test('a query for entries with nothing to look for is refused', () => {
  assert.throws(() => performance.getEntriesByName(), { code: 'ERR_MISSING_ARGS' });
  assert.throws(() => performance.getEntriesByType(), { code: 'ERR_MISSING_ARGS' });
});

const startedBeforeTheLoop = performance.nodeTiming.loopStart;

test('nodeTiming tells when the loop began', () => {
  const { loopStart, loopExit, bootstrapComplete, uvMetricsInfo } = performance.nodeTiming;
  assert.deepStrictEqual([startedBeforeTheLoop, loopExit], [-1, -1]);
  assert.ok(bootstrapComplete <= loopStart && loopStart <= performance.now());
  assert.ok(uvMetricsInfo.loopCount > 0);
  assert.strictEqual(performance.measure('to the loop', 'loopStart').startTime, loopStart);
});
