'use strict';

const assert = require('assert');
const crypto = require('crypto');
const { Readable } = require('stream');
const { text } = require('stream/consumers');
const { promisify, types } = require('util');
const { test } = require('../harness');

const ABC = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
const toHex = (bytes) => Buffer.from(bytes).toString('hex');

test('every way to hash agrees', async () => {
  const start = crypto.createHash('RSA-SHA256').update('6162', 'hex');
  assert.strictEqual(start.copy().update(Buffer.from('c')).digest('hex'), ABC);
  assert.strictEqual(crypto.hash('sha256', 'abc'), ABC);
  assert.strictEqual(toHex(await crypto.subtle.digest('SHA-256', Buffer.from('abc'))), ABC);
  const piped = Readable.from(['a', 'bc']).pipe(crypto.createHash('sha256').setEncoding('hex'));
  assert.strictEqual(await text(piped), ABC);
});

test('a hash is used once, and must exist', () => {
  const hash = crypto.createHash('md5');
  hash.digest();
  assert.throws(() => hash.update('a'), { code: 'ERR_CRYPTO_HASH_FINALIZED' });
  assert.throws(() => crypto.createHash('sha0'), /Digest method not supported/);
});

test('an HMAC takes an empty key and a key object', () => {
  assert.strictEqual(
    crypto.createHmac('md5', '').digest('hex'),
    '74e6f7298a9c2d168935f58c001bad88',
  );
  const hmac = crypto.createHmac('md5', crypto.createSecretKey('Jefe'));
  assert.strictEqual(
    hmac.update('what do ya want for nothing?').digest('hex'),
    '750c783e6ab0b503eaa86e310a5db738',
  );
});

test('derived keys match RFC 6070 and RFC 5869', async () => {
  const key = await promisify(crypto.pbkdf2)('pass\0word', 'sa\0lt', 4096, 16, 'sha1');
  assert.strictEqual(toHex(key), '56fa6aa75548099dcc37d7f03425e0c3');
  assert.strictEqual(
    toHex(crypto.hkdfSync('sha256', Buffer.alloc(22, 11), '', '', 42)),
    '8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8',
  );
});

test('random values stay in their range', async () => {
  const drawn = new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2)));
  assert.deepStrictEqual([...drawn].sort(), [-1, 0, 1]);
  assert.match(
    crypto.randomUUID(),
    /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/,
  );
  const words = await promisify(crypto.randomFill)(new BigUint64Array(3), 1, 1);
  assert.deepStrictEqual(Array.from(words, Boolean), [false, true, false]);
  assert.throws(() => crypto.getRandomValues(new Float32Array(1)), { name: 'TypeMismatchError' });
});

test('timingSafeEqual wants equal lengths', () => {
  assert.strictEqual(crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b')), false);
  assert.throws(() => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)), RangeError);
});

test('a secret key is recognized, compared and cloned by its bytes', () => {
  const key = crypto.createSecretKey('one');
  assert.deepStrictEqual([key, {}].map(types.isKeyObject), [true, false]);
  assert.deepStrictEqual(key, crypto.createSecretKey('one'));
  assert.notDeepStrictEqual(key, crypto.createSecretKey('two'));
  assert.strictEqual(structuredClone(key).export().toString(), 'one');
});

test('tells a public key from a secret', () => {
  const body = 'MCowBQYDK2VwAyEAhhQamdxD/zxVjWeiMvVjUiYPP4YXYkmsU6gjgUHNV/g=';
  const pem = `-----BEGIN PUBLIC KEY-----\n${body}\n-----END PUBLIC KEY-----\n`;
  const key = crypto.createPublicKey(pem);
  assert.deepStrictEqual([key.type, key.asymmetricKeyType], ['public', 'ed25519']);
  assert.strictEqual(key.export({ type: 'spki', format: 'pem' }), pem);
  assert.throws(() => crypto.createHmac('sha256', key), {
    code: 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
  });
  assert.throws(() => crypto.createPublicKey('a secret'), { code: 'ERR_OSSL_UNSUPPORTED' });
  const rsa =
    'MEgCQQDZGzkfbChIF5cmAfkDABVyCxaWDIgM/430kgzDDtCTV2' +
    '9bQixH+QGU8nDpB47eNciop7u4yHapbhu2vXTgQT0LAgMBAAE=';
  const bare = { key: rsa, encoding: 'base64', format: 'der', type: 'pkcs1' };
  assert.strictEqual(crypto.createPublicKey(bare).asymmetricKeyType, 'rsa');
});

test('generates secret keys, and UUIDs that start with the time', () => {
  assert.strictEqual(crypto.generateKeySync('aes', { length: 192 }).symmetricKeySize, 24);
  const before = Date.now();
  const [high, low, version] = crypto.randomUUIDv7().split('-');
  assert.ok(parseInt(high + low, 16) >= before && version[0] === '7');
});

test('signs and verifies, at once or on the pool', async () => {
  // The start of an Ed25519 key in PKCS #8, and then 32 bytes of the key.
  const start = Buffer.from('302e020100300506032b657004220420', 'hex');
  const secret = { key: Buffer.concat([start, Buffer.alloc(32, 1)]), format: 'der', type: 'pkcs8' };
  const spki = 'MCowBQYDK2VwAyEAiojj3XQJ8ZX9UtstPLpdcspnCb8dlBIb83SIAbQPb1w=';
  const key = { key: Buffer.from(spki, 'base64'), format: 'der', type: 'spki' };
  const sign = require('util').promisify(crypto.sign);
  const signature = await sign(null, Buffer.from('text'), secret);
  assert.deepStrictEqual(crypto.sign(null, Buffer.from('text'), secret), signature);
  assert.strictEqual(crypto.verify(null, Buffer.from('text'), key, signature), true);
  assert.strictEqual(crypto.verify(null, Buffer.from('test'), key, signature), false);
  await assert.rejects(sign('md5', Buffer.from('text'), secret));
});
