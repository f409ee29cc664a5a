'use strict';
// Gyre only: these depend on virtual time.
const assert = require('assert');
const { setTimeout } = require('timers/promises');
const { test } = require('../harness');

const HOUR = 3_600_000;

test('every clock follows the loop', async () => {
  const read = () => [
    Date.now(),
    +new Date(),
    performance.now(),
    Number(process.hrtime.bigint()) / 1e6,
  ];
  const before = read();
  await setTimeout(HOUR);
  assert.deepStrictEqual(
    read().map((time, i) => time - before[i]),
    [HOUR, HOUR, HOUR, HOUR],
  );
  assert.strictEqual(Date(), new Date().toString());
});

test('Atomics.wait sleeps by the same clock', () => {
  const start = Date.now();
  assert.strictEqual(
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500),
    'timed-out',
  );
  assert.strictEqual(Date.now() - start, 500);
});

test('a busy-wait of an hour ends, and barely overshoots', () => {
  const start = Date.now();
  while (Date.now() < start + HOUR);
  assert.ok(Date.now() - start < HOUR * 1.01);
});

test('Date is otherwise the standard one', () => {
  class Deadline extends Date {}
  assert.ok(new Deadline(0) instanceof Deadline);
  assert.strictEqual(new Date(2020, 1).constructor, Date);
  assert.strictEqual(new Date('2020-01-02T00:00Z').getTime(), Date.UTC(2020, 0, 2));
  assert.ok(Number.isNaN(+new Date(undefined)));
});

test('Intl.DateTimeFormat with no date tells the same time as Date', async () => {
  const formatter = new Intl.DateTimeFormat('en', { dateStyle: 'short' });
  assert.strictEqual(formatter.format(), formatter.format(Date.now()));
  assert.deepStrictEqual(formatter.formatToParts(), formatter.formatToParts(Date.now()));
  assert.strictEqual(formatter.format, formatter.format);
});
