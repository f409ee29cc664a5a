'use strict';
const assert = require('assert');
const { createHistogram, monitorEventLoopDelay, timerify } = require('perf_hooks');
const { setTimeout: sleep } = require('timers/promises');
const { test } = require('../harness');

test('a histogram keeps three figures of each value', () => {
  const histogram = createHistogram();
  assert.deepStrictEqual([histogram.count, histogram.max, histogram.mean], [0, 0, NaN]);
  for (const value of [2, 4, 6, 10000n]) histogram.record(value);
  const { count, min, max, mean, percentiles } = histogram.toJSON();
  assert.deepStrictEqual([count, min, max, mean], [4, 2, 10007, 2504]);
  assert.deepStrictEqual(percentiles, { 0: 2, 50: 4, 75: 6, 87.5: 10000, 100: 10000 });
  assert.strictEqual(histogram.percentileBigInt(75), 6n);
  assert.throws(() => histogram.record(0), { code: 'ERR_OUT_OF_RANGE' });
});

test('values beyond the highest are counted apart, and histograms add up', () => {
  const [small, all] = [createHistogram({ highest: 100 }), createHistogram()];
  for (const value of [1, 3, 5000]) small.record(value);
  all.add(small);
  assert.deepStrictEqual([all.count, all.exceeds, all.stddev], [2, 1, 1]);
});

test('timerify records each call', async () => {
  const histogram = createHistogram();
  await timerify(() => sleep(20), { histogram })();
  assert.strictEqual(histogram.count, 1);
  assert.ok(histogram.max > 15e6);
});

test('the delay monitor samples only while it is enabled', async () => {
  const monitor = monitorEventLoopDelay({ resolution: 5 });
  assert.deepStrictEqual([monitor.enable(), monitor.enable()], [true, false]);
  while (monitor.count < 3) await sleep(5);
  assert.deepStrictEqual([monitor.disable(), monitor.disable()], [true, false]);
  const { count, mean } = monitor;
  await sleep(30);
  assert.strictEqual(monitor.count, count);
  assert.ok(mean > 3e6);
});

test('performance is an EventTarget', () => {
  const heard = [];
  performance.addEventListener('ping', (event) => heard.push(event.type));
  performance.dispatchEvent(new Event('ping'));
  assert.deepStrictEqual(heard, ['ping']);
});
