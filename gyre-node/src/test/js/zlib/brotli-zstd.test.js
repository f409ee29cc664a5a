'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { buffer } = require('node:stream/consumers');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { test } = require('../harness');

const Z = zlib.constants;
const squares = Buffer.from(Array.from({ length: 50_000 }, (_, i) => (i * i).toString(36)).join());
const QUICK = { brotli: { params: { [Z.BROTLI_PARAM_QUALITY]: 4 } }, zstd: {} };

for (const [name, options] of Object.entries(QUICK)) {
  const title = name[0].toUpperCase() + name.slice(1);
  const [pack, unpack] = [zlib[`${name}CompressSync`], zlib[`${name}DecompressSync`]];
  const [packer, unpacker] = [zlib[`create${title}Compress`], zlib[`create${title}Decompress`]];

  test(`${name} keeps every byte in every form`, async () => {
    for (const input of [Buffer.alloc(0), Buffer.alloc(2 * Z.Z_DEFAULT_CHUNK), squares]) {
      assert.ok(unpack(pack(input, options)).equals(input));
      const packed = await promisify(zlib[`${name}Compress`])(input, options);
      assert.ok((await promisify(zlib[`${name}Decompress`])(packed)).equals(input));
      const pieces = Readable.from([input.subarray(0, 7), input.subarray(7)]);
      assert.ok((await buffer(pieces.pipe(packer(options)).pipe(unpacker()))).equals(input));
    }
  });

  test(`${name} gives out what is flushed`, async () => {
    const [from, to] = [packer(options), unpacker()];
    from.pipe(to);
    from.write('so far');
    from.flush();
    assert.strictEqual(`${await once(to, 'data')}`, 'so far');
    from.destroy();
    to.destroy();
  });

  test(`${name} uses a dictionary`, () => {
    const dictionary = squares.subarray(0, 3000);
    const packed = pack(dictionary, { dictionary });
    assert.ok(packed.length < 50);
    assert.ok(unpack(packed, { dictionary }).equals(dictionary));
    assert.throws(() => unpack(packed));
  });

  test(`${name} stops at junk, and at the limit`, () => {
    const packed = pack(squares, options);
    const { buffer, engine } = unpack(Buffer.concat([packed, Buffer.from('junk')]), { info: true });
    assert.deepStrictEqual([buffer.length, engine.bytesWritten], [squares.length, packed.length]);
    assert.throws(() => unpack(packed, { maxOutputLength: 99 }), { code: 'ERR_BUFFER_TOO_LARGE' });
  });

  test(`${name} expands no further than its reader`, async () => {
    const stream = unpacker().end(pack(Buffer.alloc(2 ** 23), options));
    await once(stream, 'readable');
    for (let i = 0; i < 50; i++) await new Promise(setImmediate);
    assert.ok(stream.readableLength <= 2 ** 17);
    stream.destroy();
  });

  test(`${name} may be reset, or destroyed during a step`, async () => {
    const stream = packer(options);
    await promisify(stream.write).call(stream, 'forgotten');
    stream.reset();
    assert.strictEqual(`${unpack(await buffer(stream.end('kept')))}`, 'kept');
    await once(packer(options).end(squares).destroy(), 'close');
  });
}

test("bad data gets the library's code", () => {
  assert.throws(() => zlib.brotliDecompressSync('garbage garbage'), {
    code: 'ERR__ERROR_FORMAT_PADDING_1',
    errno: Z.BROTLI_DECODER_ERROR_FORMAT_PADDING_1,
  });
  assert.throws(() => zlib.brotliDecompressSync(''), { code: 'Z_BUF_ERROR' });
  assert.throws(() => zlib.zstdDecompressSync('garbage garbage'), {
    code: 'ZSTD_error_prefix_unknown',
    errno: 10,
    message: 'Unknown frame descriptor',
  });
});

// Node 24 fails this one: it drops the second frame, and takes a cut frame for whole.
test('zstd loses nothing in silence', () => {
  const frame = zlib.zstdCompressSync('abc');
  assert.strictEqual(`${zlib.zstdDecompressSync(Buffer.concat([frame, frame]))}`, 'abcabc');
  assert.throws(() => zlib.zstdDecompressSync(frame.subarray(0, -1)), { code: 'Z_BUF_ERROR' });
});

test('parameters reach the library', async () => {
  const large = { [Z.BROTLI_PARAM_LARGE_WINDOW]: true, [Z.BROTLI_PARAM_LGWIN]: 25 };
  const packed = zlib.brotliCompressSync('wide', { params: large });
  assert.throws(() => zlib.brotliDecompressSync(packed), /Decompression failed/);
  const params = { [Z.BROTLI_DECODER_PARAM_LARGE_WINDOW]: true };
  assert.strictEqual(`${zlib.brotliDecompressSync(packed, { params })}`, 'wide');

  const summed = zlib.zstdCompressSync('abc', { params: { [Z.ZSTD_c_checksumFlag]: 1 } });
  summed[summed.length - 1]++;
  assert.throws(() => zlib.zstdDecompressSync(summed), { code: 'ZSTD_error_checksum_wrong' });
  const pledged = zlib.createZstdCompress({ pledgedSrcSize: 2 });
  pledged.write('a', () => pledged.end());
  await assert.rejects(buffer(pledged), { code: 'ZSTD_error_srcSize_wrong' });
});

test('a bad parameter is refused', () => {
  for (const [create, params, code] of [
    [zlib.createBrotliCompress, { 9: 1 }, 'ERR_BROTLI_INVALID_PARAM'],
    [zlib.createBrotliCompress, { 1: '1' }, 'ERR_INVALID_ARG_TYPE'],
    [zlib.createBrotliCompress, { 4: 2 }, 'ERR_ZLIB_INITIALIZATION_FAILED'],
    [zlib.createZstdCompress, { [Z.ZSTD_c_windowLog]: 1 }, 'ERR_ZLIB_INITIALIZATION_FAILED'],
    [zlib.createZstdDecompress, { 101: 1 }, 'ERR_ZSTD_INVALID_PARAM'],
  ]) {
    assert.throws(() => create({ params }), { code });
  }
});

test('a web stream takes each format, and fails with a TypeError', async () => {
  const through = (bytes, pair) => buffer(new Blob(bytes).stream().pipeThrough(pair));
  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const packed = await through(['round trip'], new CompressionStream(format));
    assert.strictEqual(`${await through([packed], new DecompressionStream(format))}`, 'round trip');
    for (const bad of [[packed.subarray(0, -2)], [packed, 'junk']]) {
      await assert.rejects(through(bad, new DecompressionStream(format)), TypeError);
    }
  }
  assert.throws(() => new CompressionStream('zstd'), { code: 'ERR_INVALID_ARG_VALUE' });
});
