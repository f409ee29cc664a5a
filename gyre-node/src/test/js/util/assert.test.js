'use strict';
const assert = require('assert');
const { isDeepStrictEqual } = require('util');
const { test } = require('../harness');

/** Uses no assertion itself, so that a broken assert cannot pass its own tests. */
function failure(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error(`did not fail: ${action}`);
}

function same(actual, expected) {
  if (actual !== expected)
    throw new Error(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

const cyclic = () => {
  const node = { list: [] };
  node.list.push(node);
  return node;
};

test('deep equality accepts like values', () => {
  const makers = [
    () => [NaN, { a: [1n] }],
    () => new Map([[{ k: 1 }, new Set([[1], [2]])]]),
    () => new Error('a', { cause: 1 }),
    () => new Date(NaN),
    () => new Uint8Array([1, 2]).subarray(1),
    () => Object.assign(new Array(1e9), { 5: 1 }),
    () => Object('a'),
    cyclic,
  ];
  for (const make of makers) same(isDeepStrictEqual(make(), make()), true);
  same(isDeepStrictEqual(new Set([[1], [2]]), new Set([[2], [1]])), true);
});

test('deep equality tells unlike values apart', () => {
  const pairs = [
    [0, -0],
    [{}, Object.create(null)],
    [{ a: undefined }, { b: undefined }],
    [new Array(1), [undefined]],
    [Object.assign([], { a: 1 }), []],
    [{ [Symbol.iterator]: 1 }, {}],
    [new Set([[1], [1]]), new Set([[1], [2]])],
    [new Map([[1, 2]]), new Map([[1, '2']])],
    [new Error('a'), new Error('b')],
    [new Error('a', { cause: undefined }), new Error('a')],
    [/a/g, /a/],
    [new Uint8Array(1), new Int8Array(1)],
    [new Uint8Array([1]).buffer, new ArrayBuffer(1)],
    [Object(1), Object(2)],
    [new WeakSet(), new WeakSet()],
  ];
  for (const [a, b] of pairs) same(isDeepStrictEqual(a, b) || isDeepStrictEqual(b, a), false);
});

test('loose and partial comparisons relax the right things', () => {
  assert.deepEqual(new Map([[1, { a: null }]]), new Map([['1', { a: undefined }]]));
  assert.partialDeepStrictEqual({ a: [1, { b: 2, c: 3 }, 4], d: 5 }, { a: [{ b: 2 }, 4] });
  same(failure(() => assert.partialDeepStrictEqual([1, 2], [2, 1])).code, 'ERR_ASSERTION');
  same(failure(() => assert.strict.equal(1, '1')).operator, 'strictEqual');
});

test('a failure shows a diff', () => {
  same(
    failure(() => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 1, b: 3 })).message,
    'Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: 1,\n+   b: 2\n-   b: 3\n  }\n',
  );
  same(
    failure(() => assert.strictEqual(1, 2)).message,
    'Expected values to be strictly equal:\n\n1 !== 2\n',
  );
  same(
    failure(() => assert.equal(1, 2)).stack.split('\n')[0],
    'AssertionError [ERR_ASSERTION]: 1 == 2',
  );
});

test('ok quotes the call that failed', () => {
  const error = failure(() => {
    assert.ok(1 > 2);
  });
  same(error.message, 'The expression evaluated to a falsy value:\n\n  assert.ok(1 > 2)\n');
  same(error.generatedMessage, true);
});

test('throws takes a class, a pattern, a validator or a shape', () => {
  const action = () => {
    throw Object.assign(new RangeError('too far'), { code: 7 });
  };
  for (const right of [
    RangeError,
    /far/,
    (error) => error.code === 7,
    { code: 7, message: /too/ },
  ]) {
    assert.throws(action, right);
  }
  for (const wrong of [TypeError, /near/, () => 1, { code: 8 }, { absent: undefined }]) {
    same(failure(() => assert.throws(action, wrong)).operator, 'throws');
  }
  same(
    failure(() => assert.throws(() => {}, TypeError)).message,
    'Missing expected exception (TypeError).',
  );
});

test('rejects fails when the promise is fulfilled', async () => {
  await assert.rejects(Promise.reject(new Error('no')), /no/);
  same(
    (await assert.rejects(async () => {}).catch((error) => error)).message,
    'Missing expected rejection.',
  );
});

test('Blobs of different sizes or types are not equal', () => {
  const others = [new Blob(['a']), new Blob(['ab']), new Blob(['a'], { type: 'a/b' })];
  same(others.map((other) => isDeepStrictEqual(new Blob(['a']), other)).join(), 'true,false,false');
});

test('an object that is inside the other is no cycle', () => {
  const inner = { a: {} };
  same(assert.partialDeepStrictEqual({ a: inner }, inner), undefined);
});

test('a failure on long values that differ throughout shows all that differs', () => {
  const list = (sign) => [
    'first',
    ...Array.from({ length: 2000 }, (_, i) => sign * (i + 1)),
    'last',
  ];
  assert.throws(
    () => assert.deepStrictEqual(list(1), list(-1)),
    ({ message }) => {
      const lines = message.split('\n');
      const count = (pattern) => lines.filter((line) => pattern.test(line)).length;
      assert.deepStrictEqual([count(/^\+ +\d+,$/), count(/^- +-\d+,$/)], [2000, 2000]);
      return count(/^ +'(first|last)',?$/) === 2;
    },
  );
});
