'use strict';

const assert = require('assert');
const crypto = require('crypto');
const { Readable } = require('stream');
const { buffer } = require('stream/consumers');
const { test } = require('../harness');

const counting = (length, from = 0) => Buffer.from(Array.from({ length }, (_, i) => from + i));
const MESSAGE = counting(40);
const AUTHENTICATED = ['aes-128-gcm', 'aes-192-ccm', 'aes-256-ocb', 'chacha20-poly1305'];

function start(create, name, options) {
  const { keyLength, ivLength = 0 } = crypto.getCipherInfo(name);
  return create(name, counting(keyLength, 1), counting(ivLength, 100), options);
}

const encrypting = (name, options) => start(crypto.createCipheriv, name, options);
const decrypting = (name, options) => start(crypto.createDecipheriv, name, options);
const through = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);
const ending = (bytes) => bytes.subarray(-8).toString('hex');

function seal(name) {
  const cipher = encrypting(name, { authTagLength: 12 }).setAAD('head', { plaintextLength: 40 });
  return [through(cipher, MESSAGE), cipher.getAuthTag()];
}

function open(name, sealed, tag, head = 'head') {
  const cipher = decrypting(name, { authTagLength: 12 });
  if (tag) cipher.setAuthTag(tag);
  return through(cipher.setAAD(head, { plaintextLength: 40 }), sealed);
}

test('each mode encrypts as Node does, and decrypts again', () => {
  const expected = {
    'aes-128-ecb': 'c8aa0413dedfa1d6',
    'aes-192-cbc': '8ea2e3d4609d5e30',
    'aes-256-cfb': 'dab52e20142bb6b9',
    'aes-128-cfb8': 'a5a279ca755fe161',
    'aes-128-ofb': '6449c77c581ff725',
    'aes-256-ctr': '8d4373773b98fe05',
    'aes-128-xts': '09fe0016b828b4bb',
    'aes128-wrap': '27cbfd13ad29f3e9',
    'aes256-wrap-pad': '1707e277a3371f8d',
    chacha20: 'c7aebecc1c170fe0',
    'des-ede-cbc': '2baaaceb0da20e69',
    'des-ede3-cbc': '09c2c283abd00e9c',
  };
  for (const [name, end] of Object.entries(expected)) {
    const sealed = through(encrypting(name), MESSAGE);
    assert.strictEqual(ending(sealed), end, name);
    assert.deepStrictEqual(through(decrypting(name), sealed), MESSAGE, name);
  }
});

test('an authenticated mode makes the tag that Node makes', () => {
  const tags = AUTHENTICATED.map((name) => ending(seal(name)[1]));
  assert.deepStrictEqual(tags, [
    '8fe88b5eaa1f437c',
    '2cd7b95177b1f128',
    '11134fb5cccba22b',
    '65b87727a5683489',
  ]);
});

test('refuses a changed message, changed associated data, a changed tag and no tag', () => {
  const flipped = (bytes) => bytes.map((byte, i) => (i === bytes.length - 1 ? byte ^ 1 : byte));
  for (const name of AUTHENTICATED) {
    const [sealed, tag] = seal(name);
    assert.deepStrictEqual(open(name, sealed, tag), MESSAGE);
    for (const wrong of [
      [flipped(sealed), tag],
      [sealed, flipped(tag)],
      [sealed, tag, 'heap'],
      [sealed],
    ]) {
      assert.throws(() => open(name, ...wrong), /unable to authenticate/, name);
    }
    assert.throws(() => open(name, sealed, tag.subarray(0, 8)), {
      code: 'ERR_CRYPTO_INVALID_AUTH_TAG',
    });
  }
});

test('a mode that streams holds nothing back, so a long stream needs no memory', () => {
  for (const name of ['aes-128-gcm', 'chacha20-poly1305', 'aes-128-ctr', 'aes-128-cfb']) {
    for (const cipher of [encrypting(name), decrypting(name)]) {
      const sizes = [1, 15, 17, 70000];
      assert.deepStrictEqual(
        sizes.map((size) => cipher.update(Buffer.alloc(size)).length),
        sizes,
      );
    }
  }
});

test('checks padding, unless it is turned off', () => {
  const unpadded = (data) => through(encrypting('aes-128-cbc').setAutoPadding(false), data);
  for (const end of [[0], [17], [1, 2]]) {
    const sealed = unpadded(Buffer.concat([counting(16 - end.length), Buffer.from(end)]));
    assert.throws(() => through(decrypting('aes-128-cbc'), sealed), {
      code: 'ERR_OSSL_BAD_DECRYPT',
    });
    assert.strictEqual(through(decrypting('aes-128-cbc').setAutoPadding(false), sealed).length, 16);
  }
  assert.throws(() => unpadded(MESSAGE), { code: 'ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH' });
});

test('names what is wrong with a key, an IV or a cipher', () => {
  const create = (name, key, iv) => () => crypto.createCipheriv(name, counting(key), counting(iv));
  assert.throws(create('aes-128-cbc', 15, 16), { code: 'ERR_CRYPTO_INVALID_KEYLEN' });
  assert.throws(create('aes-128-gcm', 16, 0), { code: 'ERR_CRYPTO_INVALID_IV' });
  assert.throws(create('aes-128-ccm', 16, 12), { code: 'ERR_CRYPTO_INVALID_AUTH_TAG' });
  assert.throws(create('rot13', 16, 16), { code: 'ERR_CRYPTO_UNKNOWN_CIPHER' });
  assert.throws(() => encrypting('aes-128-gcm').getAuthTag(), { code: 'ERR_CRYPTO_INVALID_STATE' });
});

test('is a stream, and keeps a character whole across updates', async () => {
  const piped = Readable.from(['añ', 'o']).pipe(encrypting('aes-128-ctr'));
  const sealed = await buffer(piped);
  const cipher = decrypting('aes-128-ctr');
  const parts = [...sealed].map((byte) => cipher.update(Buffer.of(byte), undefined, 'utf8'));
  assert.deepStrictEqual(parts, ['a', '', 'ñ', 'o']);
});
