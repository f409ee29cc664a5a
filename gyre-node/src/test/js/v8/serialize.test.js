'use strict';
const assert = require('assert');
const v8 = require('v8');
const { test } = require('../harness');

function cyclic() {
  const object = {};
  return Object.assign(object, { self: object });
}
const error = () => Object.assign(new RangeError('far', { cause: 1 }), { stack: 'here' });

/** Each value, and what Node 24 writes for it after the header. */
const WRITTEN = [
  [undefined, '5f'],
  [[null, true, false], '4103305446240003'],
  [[0, -1, 2 ** 31 - 1, -(2 ** 31), 'x'], '41054900490149feffffff0f49ffffffff0f220178240005'],
  [-0, '4e0000000000000080'],
  [1.5, '4e000000000000f83f'],
  [[0n, -(2n ** 64n)], '41025a005a2100000000000000000100000000000000240002'],
  ['é', '2201e9'],
  [['€', 'a\ud800'], '41026302ac206304610000d8240002'],
  [{ b: 1, 7: 2 }, '6f490e490422016249027b02'],
  [Object.assign([1], { extra: 2 }), '41014902220565787472614904240101'],
  [Object.assign(new Array(3), { 1: 'x' }), '61034902220178400103'],
  [new Map([[1, new Set(['a'])]]), '3b4902272201612c013a02'],
  [new Date(5), '440000000000001440'],
  [/a\/b/dgimsy, '522204615c2f62af01'],
  [
    [Object(true), Object(2), Object(3n), Object('s')],
    '4104796e00000000000000407a10030000000000000073220173240004',
  ],
  [cyclic(), '6f220473656c665e007b01'],
  [error(), '72526d2203666172732204686572656349022e'],
  [Uint8Array.of(1, 2).buffer, '42020102'],
  [new ArrayBuffer(1, { maxByteLength: 4 }), '7e010400'],
  [
    [Buffer.from('hi'), Float64Array.of(1), new DataView(new ArrayBuffer(1))],
    '41035c0a0268695c0808000000000000f03f5c090100240003',
  ],
];

const bytesOf = (hex) => Buffer.from(`ff0f${hex}`, 'hex');

test("values become Node's bytes, and Node's bytes become the values", () => {
  for (const [value, hex] of WRITTEN) {
    assert.strictEqual(v8.serialize(value).toString('hex'), `ff0f${hex}`);
    assert.deepStrictEqual(v8.deserialize(bytesOf(hex)), value);
  }
});

test('bytes that are cut off, or claim too much, are refused', () => {
  const cut = WRITTEN.map(([, hex]) => hex.slice(0, -2));
  for (const hex of [...cut, '41ffffffff0f', '42ffffffff07', '5e05', '6f7b01', '7401']) {
    assert.throws(() => v8.deserialize(bytesOf(hex)), /Unable to deserialize|failed/, hex);
  }
  assert.throws(() => v8.deserialize(Buffer.from('ff105f', 'hex')), /unsupported version/);
});

test('what has no form is named', () => {
  assert.throws(() => v8.serialize({ f() {} }), { message: 'f() {} could not be cloned.' });
  assert.throws(() => v8.serialize(new WeakMap()), { message: '#<WeakMap> could not be cloned.' });
  assert.throws(() => v8.serialize(new SharedArrayBuffer(1)), /#<SharedArrayBuffer> could not/);
  assert.throws(() => v8.serialize(new MessageChannel().port1), /Unserializable host object/);
});

test('a plain serializer keeps the views of one buffer together, and can leave it out', () => {
  const buffer = new ArrayBuffer(8);
  const writer = new v8.Serializer();
  writer.writeHeader();
  writer.transferArrayBuffer(3, buffer);
  writer.writeValue([new Uint16Array(buffer, 2, 1), new DataView(buffer)]);
  writer.writeUint64(1, 2);
  writer.writeDouble(0.5);
  const reader = new v8.Deserializer(writer.releaseBuffer());
  const other = new ArrayBuffer(8);
  reader.readHeader();
  reader.transferArrayBuffer(3, other);
  const [words, view] = reader.readValue();
  assert.ok(words.buffer === other && view.buffer === other && words.byteOffset === 2);
  assert.deepStrictEqual([reader.readUint64(), reader.readDouble()], [[1, 2], 0.5]);
  assert.throws(() => reader.readUint32(), { message: 'ReadUint32() failed' });
});

test("the heap's figures agree with each other", () => {
  const { used_heap_size, total_heap_size, heap_size_limit } = v8.getHeapStatistics();
  assert.ok(used_heap_size > 0 && used_heap_size <= total_heap_size);
  assert.ok(total_heap_size <= heap_size_limit);
});

test('a getter that changes its object or array is heeded for what follows', () => {
  const object = {
    get first() {
      delete this.second;
      this.third = 'changed';
      return 1;
    },
    second: 2,
    third: 3,
  };
  assert.deepStrictEqual(structuredClone(object), { first: 1, third: 'changed' });
  const shrinking = [
    {
      get a() {
        return (shrinking.length = 1);
      },
    },
    2,
    3,
  ];
  assert.deepStrictEqual(structuredClone(shrinking), Object.assign(Array(3), { 0: { a: 1 } }));
});

test('many objects of one shape keep keys that are indices, or special', () => {
  const rows = Array.from({ length: 30 }, (_, i) =>
    JSON.parse(`{"1":${i},"1a":[${i},0.5,"é"],"__proto__":null,"":"\u20ac"}`),
  );
  assert.deepStrictEqual(structuredClone(rows), rows);
});
