'use strict';
const assert = require('assert');
const { test } = require('../harness');

const count = (...args) => args.length;
const CALLS = [
  (list) => count(...list),
  (list) => count.apply(null, list),
  (list) => Reflect.apply(count, null, list),
  (list) => [].push(...list),
];

test('a call takes more than 65,535 arguments', () => {
  const list = Array(100_000).fill(1);
  for (const call of CALLS) assert.strictEqual(call(list), list.length);
});

test('far more are a RangeError', () => {
  const list = Array(200_000).fill(1);
  const overflow = { name: 'RangeError', message: 'Maximum call stack size exceeded' };
  for (const call of CALLS) assert.throws(() => call(list), overflow);
});

test('a string is at most as long as buffer.constants says', () => {
  const { MAX_STRING_LENGTH } = require('buffer').constants;
  assert.throws(() => 'a'.repeat(MAX_STRING_LENGTH + 1), { message: 'Invalid string length' });
});

test('instanceof follows a long chain of prototypes', () => {
  let object = {};
  for (let i = 0; i < 33_000; i++) object = Object.create(object);
  assert.ok(object instanceof Object);
});

test('JSON.stringify goes more than a thousand levels deep', () => {
  let nested = [];
  for (let i = 1; i < 2000; i++) nested = [nested];
  assert.strictEqual(JSON.stringify(nested), '['.repeat(2000) + ']'.repeat(2000));
});
