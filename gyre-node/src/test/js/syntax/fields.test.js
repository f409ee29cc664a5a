// own engine
'use strict';
const assert = require('assert');
const { test } = require('../harness');

test('later instances get the fields that the first got, in order, and fresh objects', () => {
  let made = 0;
  class Base {
    set shadowed(value) {
      throw new Error(`A field must not assign ${value}`);
    }
  }
  class Made extends Base {
    zero = -0;
    id = ++made;
    shadowed = 'text';
    list = [];
    twice = this.id * 2;
    pattern = /a/;
    nothing = null;
    #secret = 1n;
    secret() {
      return this.#secret++;
    }
  }
  const all = [1, 2, 3].map(() => new Made());
  all.forEach((each, i) => {
    const [id, twice] = [i + 1, 2 * i + 2];
    const fields = { zero: -0, id, shadowed: 'text', list: [], twice, pattern: /a/, nothing: null };
    assert.deepStrictEqual(Object.entries(each), Object.entries(fields));
    assert.strictEqual(each.secret(), 1n);
  });
  assert.notStrictEqual(all[1].list, all[2].list);
  assert.notStrictEqual(all[1].pattern, all[2].pattern);
});

test('classes of one text keep their own keys and variables', () => {
  const classOf = (key, value) =>
    class {
      [key] = 1;
      value = value;
    };
  for (const [key, value] of ['ax', 'by', 'cz']) {
    assert.deepStrictEqual({ ...new (classOf(key, value))() }, { [key]: 1, value });
  }
});

test('a literal field is still refused by a frozen object', () => {
  class Given {
    constructor(object) {
      return object;
    }
  }
  class Marked extends Given {
    mark = true;
  }
  assert.deepStrictEqual([new Marked({}), new Marked({})], [{ mark: true }, { mark: true }]);
  assert.throws(() => new Marked(Object.freeze({})), TypeError);
});
