// own engine
'use strict';
const assert = require('assert');
const { test } = require('../harness');

const ARRAY_ITERATOR = Object.getPrototypeOf([].values());

/** Each takes all the values of an iterable, by one kind of syntax. */
const TAKERS = [
  (iterable) => [...iterable],
  (iterable) => ((...all) => all)(...iterable),
  (iterable) => {
    const all = [];
    for (const value of iterable) all.push(value);
    return all;
  },
  (iterable) => {
    const [first, second, ...rest] = iterable;
    return [first, second, ...rest];
  },
];

test('one place takes arrays of every make, and other iterables', () => {
  class List extends Array {}
  const holed = Object.assign(Array(3), { 0: 1, 2: 3 });
  const inheriting = Object.setPrototypeOf(holed.slice(), Object.assign([], { 1: 'inherited' }));
  for (const take of TAKERS) {
    assert.deepStrictEqual(take([1, 2]), [1, 2]);
    assert.deepStrictEqual(take([1.5, null, 'a']), [1.5, null, 'a']);
    assert.deepStrictEqual(take(holed), [1, undefined, 3]);
    assert.deepStrictEqual(take(inheriting), [1, 'inherited', 3]);
    assert.deepStrictEqual(take(Object.freeze(List.of(1, 2))), [1, 2]);
    assert.deepStrictEqual(take(['a', 'b'].keys()), [0, 1]);
    assert.deepStrictEqual(take(['a', 'b'].entries()).flat(), [0, 'a', 1, 'b']);
    assert.deepStrictEqual(take(new Uint8Array([1, 2])), [1, 2]);
    assert.deepStrictEqual(take(new Proxy([1, 2], {})), [1, 2]);
    assert.deepStrictEqual(take(new Set('ab')), ['a', 'b']);
  }
});

test('a replaced next() is called', () => {
  const { next } = ARRAY_ITERATOR;
  const iterator = () =>
    Object.assign([1, 2].values(), {
      next() {
        const step = next.call(this);
        return { ...step, value: -step.value };
      },
    });
  for (const take of TAKERS) assert.deepStrictEqual(take(iterator()), [-1, -2]);
});

test('a loop sees the array change, and shares its iterator', () => {
  const array = [1, 2, 3];
  const iterator = array.values();
  const seen = [];
  for (const value of iterator) {
    seen.push(value);
    if (value === 1) array.push(iterator.next().value * 10, 5);
    if (value === 20) array.pop();
  }
  array.push(6);
  assert.deepStrictEqual([seen, iterator.next().done], [[1, 3, 20], true]);
});

test('an iterator is closed only if it is left early, and has not thrown', () => {
  const closes = (array, take) => {
    let count = 0;
    try {
      take(Object.assign(array.values(), { return: () => ({ count: count++ }) }));
    } catch (error) {
      assert.strictEqual(error, 'getter');
    }
    return count;
  };
  const throwing = Object.defineProperty([1, 2], 1, {
    get() {
      throw 'getter';
    },
  });
  const pair = ([a, b]) => a + b;
  const untilTwo = (iterable) => {
    for (const value of iterable) if (value === 2) break;
  };
  for (const take of [pair, untilTwo]) {
    assert.deepStrictEqual(
      [closes([1, 2], take), closes([1], take), closes(throwing, take)],
      [1, 0, 0],
    );
  }
});

test('a loop goes on after a yield or an await, with a variable for each round', async () => {
  function* closures(array) {
    for (const value of array) yield () => value;
  }
  const seen = [];
  for (const read of [...closures([1, 2])])
    seen.push(await read(), await Promise.reject(0).catch(read));
  assert.deepStrictEqual(seen, [1, 1, 2, 2]);
});
