'use strict';
// Runs every SIMD instruction on seeded operands. Node passes this too, so the digests are V8's.
const assert = require('node:assert');
const { crc32 } = require('node:zlib');
const { test } = require('../harness');
const assemble = require('./assemble');

const simd = (code) => (code < 128 ? [0xfd, code] : [0xfd, code, 1]);
const constant = (n) => [0x41, n];
const vector = (at) => [...constant(at), ...simd(0), 0, 0];

/** Each scalar's code to load one and to store one. */
const SCALARS = [
  [0x28, 0x36],
  [0x29, 0x37],
  [0x2a, 0x38],
  [0x2b, 0x39],
];
const OPERANDS = [
  [],
  [vector(0)],
  [vector(0), vector(16)],
  [vector(0), vector(16), vector(32)],
  [constant(3)],
  [constant(3), vector(16)],
  ...SCALARS.flatMap(([load]) => [
    [[...constant(16), load, 0, 0]],
    [vector(0), [...constant(16), load, 0, 0]],
  ]),
];
const STORES = [[...simd(0x0b), 0, 0], ...SCALARS.map(([, store]) => [store, 0, 0]), [0x1a]];

function immediates(code) {
  if (code === 0x0c || code === 0x0d) return Array.from({ length: 16 }, (_, i) => (i * 7) % 32);
  if (code <= 0x0b || code === 0x5c || code === 0x5d) return [0, 2];
  if (code >= 0x54 && code <= 0x5b) return [0, 2, 1];
  return code >= 0x15 && code <= 0x22 ? [1] : [];
}

/** Returns the one valid way to give an instruction operands and to store its result at 48. */
function bodyOf(code) {
  for (const operands of OPERANDS) {
    for (const store of STORES) {
      const body = [
        0,
        ...constant(48),
        ...operands.flat(),
        ...simd(code),
        ...immediates(code),
        ...store,
      ];
      if (WebAssembly.validate(assemble({ types: ['->'], memories: [[0, 1]], functions: [body] })))
        return body;
    }
  }
}

const FLOATS = [0, -0, 0.5, -1.5, 2.5, 1 / 3, 3e9, -3e9, 5e9, 1e-40, Infinity, -Infinity, 77.7];
const BYTES = [0, 0, 1, 5, 0x7f, 0x80, 0xff, 0xff, 0x35, 0xc4];
/** A NaN's bits are not specified, so the results of these are read as floats. */
const makesF32 = (code) =>
  code === 0x5e || (code >= 0x67 && code <= 0x6a) || (code >= 0xe0 && code <= 0xeb);
const makesF64 = (code) =>
  [0x5f, 0x74, 0x75, 0x7a, 0x94].includes(code) || (code >= 0xec && code <= 0xf7);

function digestOf(codes) {
  const bodies = codes.map((code) => [code, bodyOf(code)]).filter(([, body]) => body);
  const exports = [
    ...bodies.map(([code], i) => [`${code}`, 'function', i]),
    ['memory', 'memory', 0],
  ];
  const parts = {
    types: ['->'],
    memories: [[0, 1]],
    functions: bodies.map(([, body]) => body),
    exports,
  };
  const made = new WebAssembly.Instance(new WebAssembly.Module(assemble(parts))).exports;
  const views = [Uint8Array, Float32Array, Float64Array].map(
    (View) => new View(made.memory.buffer, 0, 64 / View.BYTES_PER_ELEMENT),
  );
  let seed = 1;
  const pick = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
  let digest = 0;
  for (const [code] of bodies) {
    for (let round = 0; round < 18; round++) {
      const view = views[round % 3];
      view.set(view.map(() => pick(round % 3 === 0 ? BYTES : FLOATS)));
      made[code]();
      const result = views[makesF32(code) ? 1 : makesF64(code) ? 2 : 0];
      digest = crc32(Array.from(result, (n) => (Object.is(n, -0) ? '-0' : n)).join(), digest);
    }
  }
  return `${bodies.length} ${digest.toString(16)}`;
}

/** For each sixteen codes, how many are instructions, and the digest of their results. */
const DIGESTS = (
  '16 e2fbdf9a,16 c30c7a16,16 23774fc5,16 beba1f3b,' +
  '16 d3ba2f2a,16 24680cfa,16 4a3c0a16,16 2306b925,' +
  '16 ce50cc6d,15 9a36f2a1,12 b1f24cda,11 e8e42bf,' +
  '12 5fe3ab94,12 36a87c57,14 d49ab496,16 a750bd01'
).split(',');

for (let row = 0; row < 16; row++) {
  test(`the instructions from 0x${row.toString(16)}0`, () => {
    const codes = Array.from({ length: 16 }, (_, i) => row * 16 + i);
    assert.strictEqual(digestOf(codes), DIGESTS[row]);
  });
}

test('a vector stays whole in a local, a global, a block and a select', () => {
  const bytes = Array.from({ length: 16 }, (_, i) => i + 1);
  const [it, other] = [bytes, bytes.map(() => 0)].map((lanes) => [...simd(0x0c), ...lanes]);
  const [DROP, SELECT, GET, SET, TEE] = [0x1a, 0x1b, 0x20, 0x21, 0x22];
  const ways = [
    [...it, SET, 1, GET, 1],
    [...it, TEE, 1],
    [...it, TEE, 1, DROP, GET, 1],
    [...it, TEE, 1, TEE, 3, SET, 1, ...constant(9), SET, 2, GET, 3],
    [...it, ...other, DROP],
    [...it, ...other, ...constant(1), SELECT],
    [...other, ...it, ...constant(0), SELECT],
    [2, 0x7b, ...other, ...it, 0x0c, 0, 0x0b],
    [...it, 0x24, 0, 0x23, 0],
  ];
  for (const way of ways) {
    const module = assemble({
      types: ['->'],
      locals: ['i32', 'v128', 'i32', 'v128'],
      memories: [[0, 1]],
      globals: [[0x7b, 1, ...other, 0x0b]],
      functions: [[0, ...constant(0), ...way, ...STORES[0]]],
      exports: [
        ['f', 'function', 0],
        ['memory', 'memory', 0],
      ],
    });
    const { f, memory } = new WebAssembly.Instance(new WebAssembly.Module(module)).exports;
    f();
    assert.deepStrictEqual([...new Uint8Array(memory.buffer, 0, 16)], bytes, `${way}`);
  }
});

test('a vector passes between functions, but not to JavaScript', () => {
  const { f, splat } = new WebAssembly.Instance(
    new WebAssembly.Module(
      assemble({
        types: ['i32 -> v128', 'i32 -> i32'],
        functions: [
          [0, 0x20, 0, ...simd(0x0f)],
          [1, 0x20, 0, 0x10, 0, ...simd(0x1b), 3],
        ],
        exports: [
          ['splat', 'function', 0],
          ['f', 'function', 1],
        ],
      }),
    ),
  ).exports;
  assert.strictEqual(f(0x12), 0x12121212);
  assert.throws(splat, TypeError);
});
