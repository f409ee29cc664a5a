'use strict';
const assert = require('node:assert');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

const text = Buffer.from(Array.from({ length: 6e5 }, (_, i) => (i * i).toString(36)).join());
const OPTIONS = { brotli: { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 5 } }, zstd: {} };

/** @type {Record<string, () => Promise<void>>} */
const workloads = {};
module.exports = workloads;

for (const [name, options] of Object.entries(OPTIONS)) {
  const [pack, unpack] = ['Compress', 'Decompress'].map((verb) =>
    promisify(Reflect.get(zlib, name + verb)),
  );
  for (const [size, length] of Object.entries({ '2 kB': 2048, '4 MB': 2 ** 22 })) {
    const input = text.subarray(0, length);
    workloads[`${name}, ${size} there and back`] = async () =>
      assert.ok((await unpack(await pack(input, options))).equals(input));
  }
}
