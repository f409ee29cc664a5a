'use strict';

const assert = require('node:assert');
const { test } = require('../harness');

test('two CryptoKeys are deeply equal only with the same bytes and uses', async () => {
  const key = (byte, uses) =>
    crypto.subtle.importKey('raw', new Uint8Array(16).fill(byte), 'AES-GCM', true, uses);
  assert.deepStrictEqual(await key(1, ['encrypt']), await key(1, ['encrypt']));
  assert.notDeepStrictEqual(await key(1, ['encrypt']), await key(2, ['encrypt']));
  assert.notDeepStrictEqual(await key(1, ['encrypt']), await key(1, ['decrypt']));
});
