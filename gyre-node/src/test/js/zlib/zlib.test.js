'use strict';

const assert = require('assert');
const { once } = require('events');
const { Readable } = require('stream');
const { buffer } = require('stream/consumers');
const { promisify } = require('util');
const zlib = require('zlib');
const { test } = require('../harness');

const hex = (text) => Buffer.from(text, 'hex');
const SAMPLE = Buffer.from(Array.from({ length: 3000 }, (_, i) => (i * i) % 977).join());
const FORMS = { gzip: 'gunzip', deflate: 'inflate', deflateRaw: 'inflateRaw' };

test('each form round-trips under each setting', async () => {
  const settings = [
    {},
    { level: 0, chunkSize: 64 },
    { windowBits: 9, chunkSize: 64 },
    { strategy: 2 },
  ];
  for (const [pack, unpack] of Object.entries(FORMS)) {
    for (const options of settings) {
      const packed = zlib[`${pack}Sync`](SAMPLE, options);
      assert.ok(zlib[`${unpack}Sync`](packed, options).equals(SAMPLE));
    }
    assert.ok((await promisify(zlib[unpack])(await promisify(zlib[pack])(SAMPLE))).equals(SAMPLE));
  }
});

test('headers and checksums are those of zlib', () => {
  assert.deepStrictEqual(
    zlib.deflateSync('a', { level: 1, windowBits: 9 }),
    hex('18194b040000620062'),
  );
  assert.deepStrictEqual(zlib.gzipSync('a').subarray(10), hex('4b040043beb7e801000000'));
  assert.strictEqual(zlib.crc32('56789', zlib.crc32('1234')), 0xcbf43926);
});

test('gzip members with names and extras are read a byte at a time', async () => {
  const named = Buffer.concat([
    hex('1f8b080c000000000003020078796e00'),
    zlib.gzipSync('a').subarray(10),
  ]);
  const bytes = [...named, ...zlib.gzipSync('b')].map((byte) => Buffer.of(byte));
  assert.strictEqual(`${await buffer(Readable.from(bytes).pipe(zlib.createUnzip()))}`, 'ab');
});

test('damage is reported with its cause', () => {
  const packed = zlib.gzipSync(SAMPLE);
  assert.throws(() => zlib.gunzipSync(packed.subarray(0, -1)), { code: 'Z_BUF_ERROR', errno: -5 });
  assert.throws(() => zlib.gunzipSync('plain'), { message: 'incorrect header check' });
  assert.throws(() => zlib.inflateSync('plain'), { code: 'Z_DATA_ERROR' });
  assert.throws(() => zlib.gunzipSync(packed, { maxOutputLength: 99 }), {
    code: 'ERR_BUFFER_TOO_LARGE',
  });
  packed[packed.length - 8] ^= 1;
  assert.throws(() => zlib.gunzipSync(packed), { message: 'incorrect data check' });
});

test('a dictionary must match', () => {
  const dictionary = Buffer.from('shared words');
  const packed = zlib.deflateSync('shared words again', { dictionary });
  assert.strictEqual(`${zlib.inflateSync(packed, { dictionary })}`, 'shared words again');
  assert.throws(() => zlib.inflateSync(packed), { message: 'Missing dictionary' });
  assert.throws(() => zlib.inflateSync(packed, { dictionary: hex('00') }), {
    message: 'Bad dictionary',
  });
});

test('a flush makes what was written readable, and params changes the level', async () => {
  const deflate = zlib.createDeflateRaw();
  deflate.write('first');
  await new Promise((resolve) => deflate.params(0, 0, resolve));
  const head = deflate.read();
  assert.strictEqual(
    `${zlib.inflateRawSync(head, { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`,
    'first',
  );
  const tail = await buffer(deflate.end('z'.repeat(50)));
  assert.ok(tail.includes('z'.repeat(50)));
});

test('inflating stops while nobody reads', async () => {
  const gunzip = zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(4e6)));
  await once(gunzip, 'readable');
  await new Promise((resolve) => setTimeout(resolve, 500));
  assert.ok(gunzip.readableLength <= 65536 + 16384, `${gunzip.readableLength} bytes are held`);
  assert.strictEqual((await buffer(gunzip)).length, 4e6);
});
