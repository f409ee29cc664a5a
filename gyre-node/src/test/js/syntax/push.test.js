'use strict';
// own engine
const assert = require('assert');
const { test } = require('../harness');

/** An array of objects with room to spare. */
function roomy() {
  const array = ['a', 'b', 'c', 'd'];
  array.length = 1;
  return array;
}

test('push appends any values, and returns the length', () => {
  const array = [];
  const lengths = [];
  for (let i = 0; i < 50; i++) lengths.push(array.push('x', i, undefined), array.push());
  assert.deepStrictEqual(array, Array.from({ length: 50 }, (_, i) => ['x', i, undefined]).flat());
  assert.deepStrictEqual(lengths.slice(-4), [147, 147, 150, 150]);
  assert.strictEqual(roomy().push(...'yz'), 3);
});

test('push goes after the length, holes included', () => {
  const array = roomy();
  array.length = 2;
  assert.strictEqual(array.push('x'), 3);
  assert.deepStrictEqual(Object.keys(array), ['0', '2']);
});

test('the arguments are worked out before the length is read', async () => {
  const array = roomy();
  array.push(array.push('inner'), await array.push('awaited'));
  assert.deepStrictEqual(array, ['a', 'inner', 'awaited', 2, 3]);
});

test('an array that may not grow refuses', () => {
  const fixLength = (array) => Object.defineProperty(array, 'length', { writable: false });
  for (const restrict of [Object.freeze, Object.seal, Object.preventExtensions, fixLength]) {
    const array = restrict(roomy());
    assert.throws(() => array.push('x'), TypeError);
    assert.deepStrictEqual([...array], ['a']);
  }
});

test('any other method of that name is called', () => {
  class Doubling extends Array {
    push(value) {
      return super.push(value, value);
    }
  }
  const replaced = Object.assign(roomy(), { push: Array.prototype.unshift });
  const borrower = { length: 1, push: Array.prototype.push };
  const targets = [roomy(), Doubling.of('a'), replaced, borrower];
  for (const target of targets) target.push('x');
  const texts = targets.map((target) => Array.from(target).join());
  assert.deepStrictEqual(texts, ['a,x', 'a,x,x', 'x,a', ',x']);
  const none = {};
  assert.throws(() => none.push(1), { message: 'none.push is not a function' });
});

// Last, because the engine never again trusts Array.prototype to have no elements.
test('an inherited setter takes the value', () => {
  let taken;
  Object.defineProperty(Array.prototype, 1, {
    set(value) {
      taken = value;
    },
    configurable: true,
  });
  const array = roomy();
  array.push('x');
  delete Array.prototype[1];
  assert.deepStrictEqual([taken, array.length, Object.keys(array)], ['x', 2, ['0']]);
});
