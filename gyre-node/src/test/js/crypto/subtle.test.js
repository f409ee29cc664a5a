'use strict';

const assert = require('assert');
const nodeCrypto = require('crypto');
const { test } = require('../harness');

const { subtle } = crypto;
const { KeyObject } = nodeCrypto;
const TEXT = Buffer.from('text');
const RSA = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };

test('signs with a key that has been through JWK', async () => {
  for (const algorithm of [
    { name: 'HMAC', hash: 'SHA-384' },
    { name: 'RSA-PSS', ...RSA, saltLength: 32 },
    { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
    { name: 'Ed25519' },
  ]) {
    const made = await subtle.generateKey(algorithm, true, ['sign', 'verify']);
    const { privateKey = made, publicKey = made } = made;
    const jwk = await subtle.exportKey('jwk', privateKey);
    const key = await subtle.importKey('jwk', jwk, algorithm, false, ['sign']);
    const signature = await subtle.sign(algorithm, key, TEXT);
    assert.strictEqual(await subtle.verify(algorithm, publicKey, signature, TEXT), true);
    assert.strictEqual(
      await subtle.verify(algorithm, publicKey, signature, TEXT.subarray(1)),
      false,
    );
  }
});

test('a GCM message is the ciphertext and then the tag', async () => {
  const key = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
  const algorithm = { name: 'aes-gcm', iv: Buffer.alloc(12, 1) };
  const sealed = Buffer.from(await subtle.encrypt(algorithm, key, TEXT));
  const cipher = nodeCrypto.createCipheriv('aes-256-gcm', KeyObject.from(key), algorithm.iv);
  assert.deepStrictEqual(
    sealed,
    Buffer.concat([cipher.update(TEXT), cipher.final(), cipher.getAuthTag()]),
  );
  assert.deepStrictEqual(Buffer.from(await subtle.decrypt(algorithm, key, sealed)), TEXT);
  sealed[0] ^= 1;
  await assert.rejects(subtle.decrypt(algorithm, key, sealed), { name: 'OperationError' });
});

test('a counter wraps within its bits, and never repeats', async () => {
  const key = await subtle.importKey('raw', Buffer.alloc(16), 'AES-CTR', false, ['encrypt']);
  const stream = (last, size) =>
    subtle.encrypt(
      { name: 'AES-CTR', counter: Buffer.alloc(16).fill(last, 15), length: 1 },
      key,
      Buffer.alloc(size),
    );
  assert.deepStrictEqual((await stream(1, 32)).slice(16), await stream(0, 16));
  await assert.rejects(stream(1, 33), { name: 'OperationError' });
});

test('two parties derive one key, and pass another under it', async () => {
  const [a, b] = await Promise.all(
    [1, 2].map(() => subtle.generateKey('X25519', false, ['deriveKey'])),
  );
  const derive = (own, peer, usage) =>
    subtle.deriveKey(
      { name: 'X25519', public: peer.publicKey },
      own.privateKey,
      { name: 'AES-KW', length: 256 },
      false,
      [usage],
    );
  const hmac = { name: 'HMAC', hash: 'SHA-1' };
  const key = await subtle.generateKey(hmac, true, ['sign']);
  const wrapped = await subtle.wrapKey('jwk', key, await derive(a, b, 'wrapKey'), 'AES-KW');
  const unwrapping = await derive(b, a, 'unwrapKey');
  const copy = await subtle.unwrapKey('jwk', wrapped, unwrapping, 'AES-KW', hmac, false, ['sign']);
  assert.ok(KeyObject.from(copy).equals(KeyObject.from(key)));
});

test('a key keeps to its limits, whatever is done to it or to its clone', async () => {
  const original = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  original.usages.push('sign');
  for (const key of [original, structuredClone(original)]) {
    assert.ok(key instanceof CryptoKey);
    await assert.rejects(subtle.sign('HMAC', key, TEXT), { name: 'InvalidAccessError' });
    await assert.rejects(subtle.exportKey('raw', key), /not extractable/);
  }
});

test('refuses a private key whose halves do not belong together', async () => {
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256' };
  const make = async () =>
    subtle.exportKey('jwk', (await subtle.generateKey(algorithm, true, ['sign'])).privateKey);
  const mixed = { ...(await make()), d: (await make()).d };
  await assert.rejects(subtle.importKey('jwk', mixed, algorithm, false, ['sign']), {
    name: 'DataError',
  });
});

test('says what it supports', async () => {
  const answers = ['SHA-256', 'MD5'].map((name) => SubtleCrypto.supports('digest', name));
  assert.deepStrictEqual(answers, [true, false]);
  await assert.rejects(subtle.digest('MD5', TEXT), { name: 'NotSupportedError' });
  assert.throws(() => new Crypto(), { code: 'ERR_ILLEGAL_CONSTRUCTOR' });
});
