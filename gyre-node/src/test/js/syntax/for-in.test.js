'use strict';
// own engine
const assert = require('assert');
const { test } = require('../harness');

const { hasOwnProperty } = Object.prototype;

function keys(object, each = () => {}) {
  const found = [];
  for (const key in object) {
    found.push(key);
    each(key);
  }
  return found.join();
}

test('indices come first, then other strings as they were added, and no symbols', () => {
  const object = { b: 1, 2: 1, a: 1, [Symbol('s')]: 1, 1: 1 };
  Object.defineProperty(object, 'hidden', { value: 1 });
  assert.strictEqual(keys(object), '1,2,b,a');
  assert.strictEqual(keys({ __proto__: null, b: 1, a: 1 }), 'b,a');
  assert.strictEqual(keys({}), '');
});

test('one loop serves every kind of value', () => {
  class Point {
    x = 1;
    #y = 2;
    get y() {
      return this.#y;
    }
  }
  const values = [new Point(), Object.assign([7], { z: 1 }), 'ab', new Uint8Array(1), 5, null];
  assert.deepStrictEqual(
    values.map((value) => keys(value)),
    ['x', '0,z', '0,1', '0', '', ''],
  );
  assert.strictEqual(keys(new Proxy({ a: 1 }, {})), 'a');
  const many = Array.from({ length: 2000 }, (_, i) => `k${i}`);
  assert.strictEqual(keys(Object.fromEntries(many.map((key) => [key, 1]))), many.join());
});

test('inherited keys follow, even those added after the shape was first seen', () => {
  const parent = {};
  const child = { __proto__: parent, own: 1 };
  assert.strictEqual(keys(child), 'own');
  Object.assign(parent, { own: 1, inherited: 1 });
  assert.strictEqual(keys(child), 'own,inherited');
  Object.setPrototypeOf(child, ['element']);
  assert.strictEqual(keys(child), 'own,0');
});

test('a key that is deleted or added on the way is not visited', () => {
  const object = { a: 1, b: 2, c: 3 };
  const visited = keys(object, () => {
    delete object.b;
    object.c = 'another type';
    object.d = 4;
  });
  assert.strictEqual(visited, 'a,c');
});

test('the body may break, continue, throw, yield and keep its key', () => {
  const object = { a: 1, b: 2, c: 3, return: () => assert.fail('This is no iterator.') };
  function* visit() {
    outer: for (const first in yield) {
      for (const second in object) {
        if (second === 'c') continue outer;
        if (first === 'c') break outer;
        yield () => first + second;
      }
    }
  }
  const generator = visit();
  generator.next();
  const pairs = [generator.next(object).value, ...generator].map((pair) => pair());
  assert.deepStrictEqual(pairs, ['aa', 'ab', 'ba', 'bb']);
  assert.throws(() => keys(object, assert.fail), { message: 'a' });
});

test('the key may go to a property or a pattern', () => {
  const last = {};
  for (last.key in { a: 1, b: 2 });
  const lengths = [];
  for (const { length } in { one: 1, three: 3 }) lengths.push(length);
  assert.deepStrictEqual([last.key, lengths], ['b', [3, 5]]);
});

test('hasOwnProperty.call answers for the object as it is now', () => {
  const object = { a: 1, b: 2 };
  const answers = [];
  for (const key in object) {
    answers.push(hasOwnProperty.call(object, key), hasOwnProperty.call({ __proto__: object }, key));
    assert.strictEqual(Object.prototype.isPrototypeOf.call(object, key), false);
    delete object[key];
    answers.push(hasOwnProperty.call(object, key));
  }
  assert.deepStrictEqual(answers, [true, false, false, true, false, false]);
  assert.throws(() => hasOwnProperty.call(null, 'a'), TypeError);
});

// Last, because the engine never again trusts Object.prototype to have no elements.
test('what is added to Object.prototype is visited', () => {
  for (const key of ['added', '0']) {
    Object.prototype[key] = 1;
    const visited = keys({ own: 1 });
    delete Object.prototype[key];
    assert.strictEqual(visited, `own,${key}`);
  }
});
