'use strict';

const assert = require('assert');
const { mock } = require('node:test');
const timers = require('timers/promises');
const { test } = require('../harness');

test('a mock function records each call, and changes its behaviour on request', () => {
  const add = mock.fn((a, b) => a + b);
  add.mock.mockImplementationOnce(() => assert.fail('second'), 1);
  assert.strictEqual(add.call('self', 1, 2), 3);
  assert.throws(add, /second/);
  const [first, second] = add.mock.calls;
  assert.deepStrictEqual([first.arguments, first.result, first.this], [[1, 2], 3, 'self']);
  assert.strictEqual(second.error.message, 'second');
  assert.strictEqual(add(2, 2), 4);
});

test('methods, accessors and properties are put back', () => {
  const box = {
    size: 1,
    open: () => 'real',
    get colour() {
      return 'red';
    },
  };
  mock.method(box, 'open', () => 'fake', { times: 1 });
  mock.getter(box, 'colour', () => 'blue');
  const size = mock.property(box, 'size', 5);
  assert.deepStrictEqual(
    [box.open(), box.open(), box.colour, box.size],
    ['fake', 'real', 'blue', 5],
  );
  assert.strictEqual(size.mock.accessCount(), 1);
  mock.reset();
  assert.deepStrictEqual([box.colour, box.size], ['red', 1]);
  assert.throws(() => mock.method(box, 'size'), { code: 'ERR_INVALID_ARG_VALUE' });
});

test('a member that a built-in loads lazily can be mocked', () => {
  mock.method(process, 'uptime', () => -1);
  assert.strictEqual(process.uptime(), -1);
  mock.reset();
  assert.ok(process.uptime() >= 0);
});

test('mock timers fire in order inside tick(), and move Date', async () => {
  const seen = [];
  const real = setTimeout;
  mock.timers.enable({ now: 1000 });
  setTimeout(() => seen.push('timeout'), 25);
  const beat = setInterval(() => seen.push('beat') === 4 && clearInterval(beat), 10);
  setImmediate(() => seen.push('immediate'));
  const slept = timers.setTimeout(500, 'slept');
  mock.timers.tick(24);
  assert.deepStrictEqual(seen, ['immediate', 'beat', 'beat']);
  clearInterval(beat);
  mock.timers.runAll();
  assert.deepStrictEqual([seen.at(-1), Date.now(), +new Date()], ['timeout', 1500, 1500]);
  mock.timers.reset();
  assert.strictEqual(setTimeout, real);
  assert.strictEqual(await slept, 'slept');
});
