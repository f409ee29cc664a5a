'use strict';
const assert = require('node:assert');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

const text = Buffer.from(Array.from({ length: 6e5 }, (_, i) => (i * i).toString(36)).join());
const OPTIONS = { brotli: { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 5 } }, zstd: {} };

for (const [name, options] of Object.entries(OPTIONS)) {
  const [pack, unpack] = ['Compress', 'Decompress'].map((verb) => promisify(zlib[name + verb]));
  for (const [size, input] of [
    ['2 kB', text.subarray(0, 2048)],
    ['4 MB', text.subarray(0, 2 ** 22)],
  ]) {
    exports[`${name}, ${size} there and back`] = async () =>
      assert.ok((await unpack(await pack(input, options))).equals(input));
  }
}
