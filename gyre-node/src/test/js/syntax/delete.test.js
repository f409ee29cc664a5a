// own engine
'use strict';
const assert = require('assert');
const { inspect } = require('util');
const v8 = require('v8');
const { test } = require('../harness');

let serial = 0;

/** Adds and deletes enough new keys for the object to become a hash table. */
function churned(object) {
  for (let i = 0; i < 1000; i++) {
    const key = `passing ${serial++}`;
    object[key] = i;
    assert.strictEqual(delete object[key], true);
  }
  return object;
}

test('a table keeps its keys in order, for all that reads it', () => {
  const make = () => ({ b: 1, 7: [2], a: { c: 3 }, 1: null, [Symbol.for('s')]: 4 });
  const table = churned(make());
  const keysOf = (object) => {
    const keys = [];
    for (const key in object) keys.push(key);
    return keys;
  };
  const readers = [
    Reflect.ownKeys,
    Object.entries,
    Object.getOwnPropertyDescriptors,
    JSON.stringify,
    inspect,
    structuredClone,
    keysOf,
    (object) => ({ ...object }),
    (object) => v8.deserialize(v8.serialize(object)),
  ];
  for (const read of readers) assert.strictEqual(inspect(read(table)), inspect(read(make())));
  assert.deepStrictEqual(table, make());
  assert.notDeepStrictEqual(table, { ...make(), b: 2 });
  assert.notDeepStrictEqual(table, churned({ ...make(), b: 2 }));
});

test('a table keeps its prototype, private fields, accessors and weak entries', () => {
  class Box {
    #secret = 5;
    secret() {
      return this.#secret++;
    }
  }
  const box = new Box();
  const notes = new WeakMap([[box, 'note']]);
  Object.defineProperty(box, 'twice', { get: () => 2 * box.secret() });
  churned(box);
  assert.deepStrictEqual([box.secret(), box.twice, notes.get(box)], [5, 12, 'note']);
  assert.throws(() => delete box[['twice']], TypeError);
  assert.strictEqual(churned(new URL('http://a.test/b')).pathname, '/b');
  assert.strictEqual(Object.getPrototypeOf(churned(Object.create(null))), null);

  Object.freeze(box);
  assert.throws(() => churned(box), TypeError);
  assert.ok(Object.isFrozen(box));
});

test('code that has read a table, or an heir of it, sees its later changes', () => {
  const table = { size: 1 };
  const heir = Object.create(table);
  const read = () => [table.size, heir.size, heir.later];
  assert.deepStrictEqual(read(), [1, 1, undefined]);
  Object.assign(churned(table), { size: 2, later: 3 });
  assert.deepStrictEqual(read(), [2, 2, 3]);
});

test('a walk that deletes meets each remaining key once', () => {
  const table = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`key ${i}`, i]));
  const met = [];
  for (const key in table) {
    met.push(table[key]);
    delete table[`key ${table[key] + 1}`];
  }
  assert.deepStrictEqual(
    met,
    Array.from({ length: 300 }, (_, i) => 2 * i),
  );
});

test('the object may be awaited, absent or no object', async () => {
  const object = { a: 1, b: 2 };
  const key = 'a';
  assert.strictEqual(delete (await object)[await key], true);
  assert.deepStrictEqual(object, { b: 2 });
  assert.strictEqual(delete object.none?.[key], true);
  assert.strictEqual(delete 'text'[key], true);
  assert.throws(() => delete object.none[key], TypeError);
});
