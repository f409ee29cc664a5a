'use strict';

const assert = require('assert');
const crypto = require('crypto');
const { promisify } = require('util');
const { test } = require('../harness');

test('hashes and authenticates as Node does with what the JDK lacks', () => {
  const expected = {
    ripemd160: 'e903681cba2d2db4',
    blake2b512: '34115016a6d71f73',
    blake2s256: 'bb5a5a58d2d3c48d',
    sm3: 'c489ba70ffc42762',
  };
  for (const [name, start] of Object.entries(expected)) {
    const hash = crypto.createHash(name).update('a').copy().update('bc').digest();
    const mac = crypto.createHmac(name, Buffer.alloc(200, hash)).update('abc');
    assert.strictEqual(mac.digest('hex').slice(0, 16), start, name);
  }
});

test('a SHAKE is as long as is asked, and no other hash is', () => {
  assert.strictEqual(crypto.hash('shake128', '', { outputLength: 3 }), '7f9c2b');
  assert.throws(() => crypto.createHash('sha1', { outputLength: 3 }), {
    code: 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
  });
});

test('scrypt gives the key of RFC 7914, and keeps to its memory', async () => {
  const key = await promisify(crypto.scrypt)('', '', 8, { N: 16, r: 1 });
  assert.strictEqual(key.toString('hex'), '77d6576238657b20');
  for (const options of [{ N: 2 ** 20 }, { N: 3 }]) {
    assert.throws(() => crypto.scryptSync('', '', 8, options), {
      code: 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
    });
  }
});

test('Argon2 gives the key that Node gives', () => {
  const costs = { parallelism: 2, tagLength: 8, memory: 16, passes: 2 };
  const key = crypto.argon2Sync('argon2id', { message: 'pass', nonce: 'saltsalt', ...costs });
  assert.strictEqual(key.toString('hex'), '7956408808e47078');
});
