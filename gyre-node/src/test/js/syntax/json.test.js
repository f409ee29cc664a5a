'use strict';
const assert = require('assert');
const { test } = require('../harness');

const { parse, stringify } = JSON;

/** A reviver sends the text to the engine's own parser. */
const parseSlowly = (text) => parse(text, (_, value) => value);

function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

const KEYS = ['id', 'name', '0', '17', '__proto__', 'toJSON', 'é', 'a"b', '', '\ud800'];
const LEAVES = [0, -1, 1.5, 0.07, -12.34, 1e21, 1e-7, 2 ** 53, 0.1 + 0.2, '', 'x\n', '😀', null];

function randomValue(draw, depth) {
  const members = () => Array.from({ length: draw(5) }, () => randomValue(draw, depth + 1));
  const kind = depth > 3 ? 0 : draw(4);
  if (kind === 2) return members();
  if (kind === 3) return Object.fromEntries(members().map((value) => [KEYS[draw(10)], value]));
  return kind === 0 ? LEAVES[draw(LEAVES.length)] : (draw(2e6) - 1e6) / 10 ** draw(5);
}

test('random data comes back whole, and as the other parser reads it', () => {
  const draw = seeded(7);
  for (let round = 0; round < 400; round++) {
    const value = randomValue(draw, 0);
    const text = stringify(value, null, round % 3);
    assert.deepStrictEqual(parse(text), value);
    assert.strictEqual(stringify(parse(text)), stringify(parseSlowly(text)));
  }
});

test('a number is written as String writes it, and read as Number reads it', () => {
  const draw = seeded(3);
  for (let round = 0; round < 2000; round++) {
    const text = `${draw(2) ? '-' : ''}${draw(10 ** (1 + draw(9)))}.${draw(10 ** draw(10))}`;
    assert.strictEqual(parse(text), Number(text));
    assert.strictEqual(stringify(Number(text)), String(Number(text)));
  }
  assert.deepStrictEqual(parse('[-0, -0.0, 1E2, 1e999, 12345678901234567890]'), [
    ...[-0, -0, 100, Infinity],
    Number('12345678901234567890'),
  ]);
  assert.strictEqual(stringify([-0, NaN, -Infinity, 2 ** 31]), '[0,null,null,2147483648]');
});

test('escapes', () => {
  assert.strictEqual(parse(String.raw`"a\u00e9\/\b\f\n\r\t\"\\z"`), 'aé/\b\f\n\r\t"\\z');
  assert.strictEqual(
    stringify(['\0\x1f\x7f"\\\b', '\ud83d\ude00\ude00\ud83d']),
    '["\\u0000\\u001f\x7f\\"\\\\\\b","😀\\ude00\\ud83d"]',
  );
});

test('a key that comes twice keeps its first place and its last value', () => {
  for (let round = 0; round < 20; round++) {
    assert.strictEqual(stringify(parse('{"a":1,"b":2,"a":"x","1":0}')), '{"1":0,"a":"x","b":2}');
  }
});

test('an object of many keys, and a text of many levels', () => {
  const wide = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`key${i}`, i]));
  assert.deepStrictEqual(parse(stringify([wide, wide])), [wide, wide]);
  assert.strictEqual(parse('['.repeat(200_000) + ']'.repeat(200_000)).length, 1);
});

test('getters, toJSON and a replacer see and change the data in order', () => {
  const seen = [];
  const data = {
    get first() {
      delete data.gone;
      data.changed = 'after';
      return { toJSON: (key) => key };
    },
    gone: 1,
    changed: 2,
    list: Object.assign([undefined], { 2: () => {} }),
    boxed: [Object(1), Object('s'), Object(false), Object(Symbol.iterator)],
  };
  const text = stringify(data, (key, value) => (seen.push(key), value));
  assert.strictEqual(
    text,
    '{"first":"first","changed":"after","list":[null,null,null],"boxed":[1,"s",false,{}]}',
  );
  assert.strictEqual(seen.join(), ',first,gone,changed,list,0,1,2,boxed,0,1,2,3');
});

test('a toJSON that a prototype gains later is used', () => {
  class Point {
    x = 1;
  }
  assert.strictEqual(stringify([new Point()]), '[{"x":1}]');
  Point.prototype.toJSON = () => 'point';
  assert.strictEqual(stringify([new Point()]), '["point"]');
});

test('indentation, a list of keys and proxies', () => {
  const data = { a: [], b: { c: undefined }, d: new Proxy([{ a: 1, z: 2 }], {}) };
  assert.strictEqual(
    stringify(data, ['d', 'a', 'b'], '\t'),
    '{\n\t"d": [\n\t\t{\n\t\t\t"a": 1\n\t\t}\n\t],\n\t"a": [],\n\t"b": {}\n}',
  );
});
