// own engine
'use strict';
const assert = require('assert');
const { test } = require('../harness');

/** More than a change needs to get its caches. */
const OFTEN = Array.from({ length: 40 }, (_, i) => i);
const VALUES = [1, 1.5, 'text', null, {}, 2 ** 40, true];

test('each property, its attributes and its place outlast a change of prototype', () => {
  const symbol = Symbol('key');
  const base = { inherited: 'yes' };
  class Made {
    #secret;
    constructor(value) {
      this.#secret = this.first = this[symbol] = this[3] = value;
      Object.defineProperty(this, 'fixed', { value });
      Object.defineProperty(this, 'read', { get: () => value, enumerable: true });
    }
    static secretOf = (made) => made.#secret;
  }
  for (const i of OFTEN) {
    const value = i < 20 ? i : VALUES[i % VALUES.length];
    const made = new Made(value);
    const before = [Reflect.ownKeys(made), Object.getOwnPropertyDescriptors(made)];
    assert.strictEqual(Object.setPrototypeOf(made, base), made);
    assert.deepStrictEqual([Reflect.ownKeys(made), Object.getOwnPropertyDescriptors(made)], before);
    assert.strictEqual(Object.getPrototypeOf(made), base);
    assert.deepStrictEqual([made.inherited, Made.secretOf(made)], ['yes', value]);
  }
});

test('an object further down sees the change', () => {
  const [old, fresh] = [{ age: 'old' }, { age: 'fresh' }];
  const ageOf = (object) => object.age;
  for (const i of OFTEN) {
    const middle = Object.assign(Object.create(old), { i });
    const lowest = Object.create(middle);
    assert.strictEqual(ageOf(lowest), 'old');
    Object.setPrototypeOf(middle, fresh);
    assert.deepStrictEqual([ageOf(lowest), lowest.i], ['fresh', i]);
  }
});

test('a closed object and a cycle are refused, however often', () => {
  const base = {};
  for (const i of OFTEN) {
    assert.throws(() => Object.setPrototypeOf(Object.preventExtensions({ i }), base), TypeError);
  }
  const alike = OFTEN.map((i) => ({ i }));
  const last = alike.pop();
  const below = Object.create(last);
  for (const each of alike) Object.setPrototypeOf(each, below);
  assert.throws(() => Object.setPrototypeOf(last, below), TypeError);
});

test('code that knows an object sees it change after it got a new prototype', () => {
  const [known, bystander] = [
    { gone: 0, own: 1 },
    { own: 1, other: 1 },
  ];
  const below = Object.create(known);
  const read = () => [known.own, below.own, known.late, below.late, bystander.other];
  assert.deepStrictEqual(read(), [1, 1, undefined, undefined, 1]);
  delete known.gone;
  Object.setPrototypeOf(known, { late: 2 });
  assert.deepStrictEqual(read(), [1, 1, 2, 2, 1]);
  delete known.own;
  delete bystander.other;
  known.late = 3;
  assert.deepStrictEqual(read(), [undefined, undefined, 3, 3, undefined]);
});
