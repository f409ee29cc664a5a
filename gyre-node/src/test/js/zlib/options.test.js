'use strict';
const assert = require('assert');
const { hash } = require('crypto');
const { buffer } = require('stream/consumers');
const zlib = require('zlib');
const { test } = require('../harness');

const { Z_FIXED, Z_RLE, Z_SYNC_FLUSH } = zlib.constants;
const text = Buffer.from(Array.from({ length: 4000 }, (_, i) => `line ${i % 700};`).join(''));
const noise = Buffer.concat(Array.from({ length: 40 }, (_, i) => hash('sha512', `${i}`, 'buffer')));
const sizeOf = (data, options) => zlib.deflateRawSync(data, options).length;

test('every mix of options gives the data back', () => {
  const inputs = [Buffer.alloc(0), Buffer.alloc(150000), Buffer.concat([text, noise, text])];
  for (let i = 0; i < 45; i++) {
    const options = { windowBits: 9 + (i % 7), memLevel: 1 + (i % 9), strategy: i % 5 };
    for (const input of inputs) {
      const packed = zlib.gzipSync(input, { ...options, level: (i % 11) - 1 });
      assert.ok(zlib.gunzipSync(packed).equals(input), JSON.stringify(options));
    }
  }
});

test('Z_RLE finds runs and no other repeats', () => {
  assert.ok(sizeOf(Buffer.alloc(5000), { strategy: Z_RLE }) < 50);
  assert.ok(sizeOf(text, { strategy: Z_RLE }) > 5 * sizeOf(text));
});

test('Z_FIXED makes blocks with the fixed codes', () => {
  const typeOf = (options) => (zlib.deflateRawSync(text, options)[0] >> 1) & 3;
  assert.deepStrictEqual([typeOf({ strategy: Z_FIXED }), typeOf()], [1, 2]);
});

test('a small memLevel makes more blocks', () => {
  assert.ok(sizeOf(noise, { memLevel: 1 }) > sizeOf(noise) + 50);
});

test('a small window limits the reach, and still has a dictionary', () => {
  const twice = Buffer.concat([noise, noise]);
  assert.ok(sizeOf(twice, { windowBits: 11 }) > twice.length);
  assert.ok(sizeOf(twice, { windowBits: 12 }) < noise.length + 200);
  const dictionary = noise.subarray(0, 200);
  const packed = zlib.deflateSync(dictionary, { windowBits: 9, dictionary });
  assert.ok(packed.length < 30);
  assert.throws(() => zlib.inflateSync(packed), { code: 'Z_NEED_DICT' });
  assert.deepStrictEqual(zlib.inflateSync(packed, { dictionary }), dictionary);
});

test('a reader refuses a window larger than its own', () => {
  assert.throws(() => zlib.inflateSync(zlib.deflateSync(text), { windowBits: 9 }), {
    message: 'invalid window size',
  });
});

test('params changes the strategy within a stream', async () => {
  const deflate = zlib.createDeflate();
  const result = buffer(deflate);
  deflate.write(text);
  await new Promise((resolve) => deflate.params(6, Z_RLE, resolve));
  deflate.end(text);
  assert.ok((await result).length > 5 * sizeOf(text));
  assert.deepStrictEqual(zlib.inflateSync(await result), Buffer.concat([text, text]));
});

test('_handle.writeSync fills a part of a buffer, and says what is left', () => {
  const packed = zlib.deflateSync('abcdefghij');
  const { _handle: handle, _writeState: left } = new zlib.Inflate();
  const out = Buffer.alloc(14, '.');
  handle.writeSync(Z_SYNC_FLUSH, packed, 0, packed.length, out, 1, 4);
  assert.deepStrictEqual([`${out}`, left[0]], ['.abcd.........', 0]);
  handle.writeSync(Z_SYNC_FLUSH, packed, packed.length - left[1], left[1], out, 6, 8);
  assert.deepStrictEqual([`${out}`, ...left], ['.abcd.efghij..', 2, 0]);
});
