'use strict';
const assert = require('assert');
const { test } = require('../harness');

const describe = (object) =>
  Reflect.ownKeys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]);
const plain = (entries) =>
  entries.map(([key, value]) => [
    key,
    { value, writable: true, enumerable: true, configurable: true },
  ]);

/** Each source is copied twice, by a spread of its own and by one that they all share. */
const shared = (source) => ({ ...source });
function assertCopies(source, entries) {
  const own = new Function('source', 'return { ...source }');
  for (const copy of [own, own, shared, shared]) {
    assert.deepStrictEqual(describe(copy(source)), plain(entries));
  }
}

test('own enumerable keys are copied in order, as plain properties', () => {
  const symbol = Symbol('s');
  const entries = [
    ['1', 4],
    ['b', 2],
    ['a', 3],
    [symbol, 1],
  ];
  assertCopies(Object.freeze({ [symbol]: 1, b: 2, a: 3, 1: 4 }), entries);
  assertCopies(Object.defineProperty({ __proto__: { up: 1 }, a: 1 }, 'b', { value: 2 }), [
    ['a', 1],
  ]);
  assertCopies(JSON.parse('{"__proto__": 1}'), [['__proto__', 1]]);
  class Secretive {
    #secret = 1;
    open = this.#secret;
  }
  assertCopies(new Secretive(), [['open', 1]]);
});

test('any value may be spread', () => {
  for (const empty of [null, undefined, 5, true, {}]) assertCopies(empty, []);
  for (const indexed of ['x', ['x'], new Proxy(['x'], {})]) assertCopies(indexed, [['0', 'x']]);
  for (const count of [2, 3, 4, 16, 17, 2000]) {
    const entries = Array.from({ length: count }, (_, i) => [`k${i}`, i]);
    assertCopies(Object.fromEntries(entries), entries);
  }
});

test('values are read anew, whatever their type', () => {
  const copy = (source) => ({ ...source });
  const source = { a: 0 };
  for (const value of [1, 1.5, 'text', undefined, source]) {
    source.a = value;
    assert.strictEqual(copy(source).a, value);
  }
});

test('a key that a getter deletes is left out', () => {
  const source = {
    get a() {
      return delete this.b;
    },
    b: 2,
  };
  assert.deepStrictEqual({ ...source }, { a: true });
});

test('a key replaces an earlier one in its place, and calls no setter', () => {
  const parent = Object.defineProperty({}, 'c', { set: assert.fail });
  for (let round = 0; round < 2; round++) {
    const merged = {
      __proto__: parent,
      get a() {
        return 0;
      },
      b: 0,
      ...{ c: 3, b: 2, a: 1 },
    };
    assert.deepStrictEqual(describe(merged), plain(Object.entries({ a: 1, b: 2, c: 3 })));
  }
});

test('a source may be awaited', async () => {
  const first = { a: 1 };
  const merged = { ...first, ...(await { b: 2 }), c: await 3 };
  assert.deepStrictEqual(merged, { a: 1, b: 2, c: 3 });
});
