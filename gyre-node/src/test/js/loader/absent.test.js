'use strict';
const assert = require('assert');
const crypto = require('crypto');
const { promisify } = require('util');
const zlib = require('zlib');
const { test } = require('../harness');

test('a member that is there works', () => {
  const uses = [
    [zlib, 'brotliCompressSync', 'text'],
    [crypto, 'createSign', 'sha256'],
    [crypto, 'scryptSync', 'password', 'salt', 1],
    [require('v8'), 'serialize', 1],
  ];
  for (const [module, name, ...args] of uses) if (name in module) assert.ok(module[name](...args));
});

test('a member that is not there can be imported', async () => {
  const source = "export { brotliCompress } from 'node:zlib'";
  const { brotliCompress } = await import(`data:text/javascript,${source}`);
  assert.strictEqual(brotliCompress, zlib.brotliCompress);
});

test('a module that is not built can be copied', () => {
  assert.strictEqual({ ...require('http2') }.connect, require('http2').connect);
});

test('promisify puts off the failure for such a member, and for nothing else', async () => {
  const compressed = promisify(zlib.brotliCompress)('text');
  if (zlib.brotliCompress) assert.ok(await compressed);
  else await assert.rejects(compressed, /zlib.brotliCompress is not supported by Gyre/);
  assert.throws(() => promisify(zlib.misspelt), { code: 'ERR_INVALID_ARG_TYPE' });
});
