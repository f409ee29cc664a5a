'use strict';
const assert = require('assert');
const { test } = require('../harness');

const NOON = new Date(Date.UTC(2020, 0, 31, 12));

function inZone(zone, work) {
  const before = process.env.TZ;
  process.env.TZ = zone;
  try {
    return work();
  } finally {
    if (before === undefined) delete process.env.TZ;
    else process.env.TZ = before;
  }
}

test('each call follows its own locale and options, among more than are remembered', () => {
  for (let round = 0; round < 2; round++) {
    for (let digits = 0; digits < 20; digits++) {
      for (const locale of ['de', 'en']) {
        const options = { minimumFractionDigits: digits };
        const expected = new Intl.NumberFormat(locale, options).format(1234);
        assert.strictEqual((1234).toLocaleString(locale, options), expected);
      }
    }
    assert.deepStrictEqual(['ä'.localeCompare('z', 'de'), 'ä'.localeCompare('z', 'sv')], [-1, 1]);
    assert.strictEqual('a10'.localeCompare('a9'), -1);
    assert.strictEqual('a10'.localeCompare('a9', undefined, { numeric: true }), 1);
    assert.strictEqual((-0).toLocaleString('en'), '-0');
  }
});

test('the three methods of a date have their own defaults', () => {
  const texts = () => [
    NOON.toLocaleString('de'),
    NOON.toLocaleDateString('de'),
    NOON.toLocaleTimeString('de'),
    new Date(NaN).toLocaleString('de'),
  ];
  assert.deepStrictEqual(inZone('UTC', texts), [
    '31.1.2020, 12:00:00',
    '31.1.2020',
    '12:00:00',
    'Invalid Date',
  ]);
});

test('local times follow a change of TZ, and come back', () => {
  const local = () => [NOON.getHours(), NOON.toLocaleTimeString('de')];
  const first = local();
  assert.deepStrictEqual(inZone('Asia/Tokyo', local), [21, '21:00:00']);
  assert.deepStrictEqual(inZone('Europe/Berlin', local), [13, '13:00:00']);
  assert.deepStrictEqual(local(), first);
});

test('options that change, or that are inherited or computed, are read each time', () => {
  const half = (options) => (0.5).toLocaleString('en', options);
  const options = { style: 'percent' };
  assert.strictEqual(half(options), '50%');
  options.style = 'decimal';
  assert.strictEqual(half(options), '0.5');
  assert.deepStrictEqual([half({}), half(Object.create({ style: 'percent' }))], ['0.5', '50%']);

  const styles = ['percent', 'decimal', 'percent', 'decimal'];
  const getter = Object.defineProperty({}, 'style', { get: () => styles.shift() });
  const object = { style: { toString: () => styles.shift() } };
  assert.deepStrictEqual([getter, getter, object, object].map(half), ['50%', '0.5', '50%', '0.5']);

  try {
    Object.prototype.style = 'percent';
    assert.strictEqual(half({}), '50%');
    Object.prototype.style = 'decimal';
    assert.strictEqual(half({}), '0.5');
  } finally {
    delete Object.prototype.style;
  }
});

test('bad arguments throw each time, and other methods of those names are called', () => {
  for (let round = 0; round < 2; round++) {
    assert.throws(() => 'a'.localeCompare('b', 'no such'), RangeError);
    assert.throws(() => (1).toLocaleString('en', { style: 'currency' }), TypeError);
    assert.throws(() => NOON.toLocaleDateString('en', { timeStyle: 'short' }), TypeError);
  }
  assert.strictEqual({ localeCompare: () => 7 }.localeCompare('a'), 7);
  assert.strictEqual([1000, 2000n].toLocaleString('de'), '1.000,2.000');
});
