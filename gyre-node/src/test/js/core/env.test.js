'use strict';
const assert = require('assert');
const { test } = require('../harness');

const JULY = new Date(Date.UTC(2021, 6, 4, 22, 15));

function inZone(zone, look) {
  const { TZ } = process.env;
  process.env.TZ = zone;
  try {
    return look();
  } finally {
    if (TZ === undefined) delete process.env.TZ;
    else process.env.TZ = TZ;
  }
}

test('assigning TZ moves local time, and deleting it moves it back', () => {
  const before = JULY.toString();
  const seen = inZone('America/Denver', () => [
    JULY.getHours(),
    JULY.toString(),
    JULY.toLocaleTimeString('en-GB'),
    new Date(2021, 0, 10, 8).toISOString(),
    Intl.DateTimeFormat().resolvedOptions().timeZone,
  ]);
  assert.deepStrictEqual(seen, [
    16,
    'Sun Jul 04 2021 16:15:00 GMT-0600 (Mountain Daylight Time)',
    '16:15:00',
    '2021-01-10T15:00:00.000Z',
    'America/Denver',
  ]);
  assert.strictEqual(JULY.toString(), before);
});

test('TZ is a name, a path or a POSIX offset, and anything else is UTC', () => {
  const offsets = {
    'Asia/Kathmandu': -345,
    ':Asia/Tokyo': -540,
    '/usr/share/zoneinfo/Asia/Tokyo': -540,
    EST: 300,
    EST5EDT: 240,
    'Etc/GMT+5': 300,
    'JST-9': -540,
    'UTC+3': 180,
    'GMT+2': 120,
    'Mars/Base': 0,
    PST: 0,
    '': 0,
  };
  for (const [zone, offset] of Object.entries(offsets)) {
    assert.strictEqual(
      inZone(zone, () => JULY.getTimezoneOffset()),
      offset,
      zone,
    );
  }
});

test('process.env holds only what an environment can', () => {
  const { env } = process;
  Object.assign(env, { CUT: 'a\0b', 'A=B': 'c' });
  Object.defineProperty(env, 'ONE', {
    value: 1,
    configurable: true,
    writable: true,
    enumerable: true,
  });
  assert.deepStrictEqual([env.CUT, env['A=B'], env.ONE], ['a', undefined, '1']);
  assert.throws(() => Object.defineProperty(env, 'GOT', { get: () => 1 }), {
    code: 'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
  });
  assert.throws(() => Object.freeze(env), TypeError);
});

test('an object that inherits from process.env does not write to it', () => {
  const heir = Object.create(process.env);
  heir.FOR_THE_CHILD = 1;
  assert.deepStrictEqual([heir.FOR_THE_CHILD, process.env.FOR_THE_CHILD], [1, undefined]);
});

test('UTC goes by that name', () => {
  const zone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
  assert.strictEqual(inZone('Etc/UTC', zone), 'UTC');
  assert.notStrictEqual(zone(), 'Etc/UTC');
});
