'use strict';

const assert = require('assert');
const crypto = require('crypto');
const { promisify } = require('util');
const { test } = require('../harness');

const { RSA_PKCS1_PADDING, RSA_PKCS1_PSS_PADDING, RSA_NO_PADDING } = crypto.constants;
const TEXT = Buffer.from('text');
const OTHER = Buffer.from('test');

const pairs = {
  rsa: crypto.generateKeyPairSync('rsa', { modulusLength: 1024 }),
  'rsa-pss': crypto.generateKeyPairSync('rsa-pss', { modulusLength: 768, hashAlgorithm: 'sha256' }),
  dsa: crypto.generateKeyPairSync('dsa', { modulusLength: 1024 }),
  dh: crypto.generateKeyPairSync('dh', { group: 'modp2' }),
  ec: crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }),
};
for (const type of ['ed25519', 'ed448', 'x25519', 'x448', 'ml-dsa-44', 'ml-kem-512']) {
  pairs[type] = crypto.generateKeyPairSync(type);
}

test('every type of key survives each format that it has, and a clone', () => {
  for (const [type, { publicKey, privateKey }] of Object.entries(pairs)) {
    const older = { rsa: ['pkcs1'], ec: ['sec1'] }[type] ?? [];
    const forms = ['pkcs8', ...older].flatMap((each) => [
      { type: each, format: 'der' },
      { type: each, format: 'pem', cipher: 'aes-128-cbc', passphrase: 'pass' },
    ]);
    if (/^(rsa$|e|x|ml-dsa)/.test(type)) forms.push({ format: 'jwk' });
    for (const form of forms) {
      const read = crypto.createPrivateKey({ ...form, key: privateKey.export(form) });
      assert.deepStrictEqual([read.asymmetricKeyType, read.equals(privateKey)], [type, true]);
    }
    const pem = publicKey.export({ type: 'spki', format: 'pem' });
    assert.ok(crypto.createPublicKey(pem).equals(crypto.createPublicKey(privateKey)), type);
    assert.ok(structuredClone(privateKey).equals(privateKey), type);
  }
});

test('names what is wrong with a key or its passphrase', () => {
  const form = { type: 'pkcs8', format: 'der' };
  const key = pairs.ec.privateKey.export({ ...form, cipher: 'aes-256-cbc', passphrase: 'pass' });
  assert.throws(() => crypto.createPrivateKey({ ...form, key }), {
    code: 'ERR_MISSING_PASSPHRASE',
  });
  assert.throws(
    () => crypto.createPrivateKey({ ...form, key, passphrase: 'fail' }),
    /^Error: error:/,
  );
  assert.throws(() => crypto.createPrivateKey('no key'), { code: 'ERR_OSSL_UNSUPPORTED' });
  const jwk = pairs.ec.publicKey.export({ format: 'jwk' });
  assert.throws(() => crypto.createPublicKey({ key: { ...jwk, y: jwk.x }, format: 'jwk' }), {
    code: 'ERR_CRYPTO_INVALID_JWK',
  });
});

test('a signature holds for its own message alone', () => {
  const schemes = [
    ['rsa', 'sha256'],
    ['rsa', 'sha256', { padding: RSA_PKCS1_PSS_PADDING }],
    ['rsa-pss', 'sha256'],
    ['dsa', 'sha1'],
    ['ec', 'sha3-256', { dsaEncoding: 'ieee-p1363' }],
    ['ed25519', null],
    ['ed448', null, { context: OTHER }],
    ['ml-dsa-44', null],
  ];
  for (const [type, hash, options] of schemes) {
    const signature = crypto.sign(hash, TEXT, { key: pairs[type].privateKey, ...options });
    const holds = (data, bytes) =>
      crypto.verify(hash, data, { key: pairs[type].publicKey, ...options }, bytes);
    const zeros = Buffer.alloc(signature.length);
    assert.deepStrictEqual(
      [holds(TEXT, signature), holds(OTHER, signature), holds(TEXT, zeros), holds(TEXT, OTHER)],
      [true, false, false, false],
      type,
    );
  }
});

test('verifies what Node signed', () => {
  const key = {
    format: 'jwk',
    key: {
      kty: 'EC',
      x: 'PRXiVkBSds5s_WH2DA8L_YZkF_5SAsvN8No3QY54d3E',
      y: 'GRuKtStV_SuL4965TIekfRuymP3JZ-OtVMnwhAyRKVQ',
      crv: 'P-256',
    },
  };
  const signature =
    'MEYCIQDlfmSgRV0HpOTo6urtFeqIqpfeXkdll36BV1jZTepD' +
    '4wIhAIDovHA/H+tJLCGSfwdXnVBUhBPUdbxdfd9o6ZnTfTzX';
  const check = (data) =>
    crypto.createVerify('sha256').update(data).verify(key, signature, 'base64');
  assert.deepStrictEqual([check(TEXT), check(OTHER)], [true, false]);
});

test('a streamed signature is the one made in one call', async () => {
  const signer = crypto.createSign('RSA-SHA256');
  signer.write('te');
  signer.end('xt');
  const whole = await promisify(crypto.sign)('sha256', TEXT, pairs.rsa.privateKey);
  assert.deepStrictEqual(signer.sign(pairs.rsa.privateKey), whole);
});

test('RSA encrypts with either half, and OAEP checks its label', () => {
  const { publicKey, privateKey } = pairs.rsa;
  assert.deepStrictEqual(
    crypto.publicDecrypt(publicKey, crypto.privateEncrypt(privateKey, TEXT)),
    TEXT,
  );
  const sealed = crypto.publicEncrypt({ key: publicKey, oaepLabel: OTHER }, TEXT);
  assert.deepStrictEqual(
    crypto.privateDecrypt({ key: privateKey, oaepLabel: OTHER }, sealed),
    TEXT,
  );
  assert.throws(() => crypto.privateDecrypt(privateKey, sealed), {
    code: 'ERR_OSSL_RSA_OAEP_DECODING_ERROR',
  });
});

test('bad PKCS #1 padding decrypts to steady noise, and so tells nothing', () => {
  const decrypt = (block) => {
    const sealed = crypto.publicEncrypt(
      { key: pairs.rsa.publicKey, padding: RSA_NO_PADDING },
      block,
    );
    return crypto.privateDecrypt({ key: pairs.rsa.privateKey, padding: RSA_PKCS1_PADDING }, sealed);
  };
  const block = (type) =>
    Buffer.concat([Buffer.of(0, type), Buffer.alloc(121, 9), Buffer.of(0), TEXT]);
  assert.deepStrictEqual(decrypt(block(2)), TEXT);
  assert.notDeepStrictEqual(decrypt(block(3)), TEXT);
  assert.deepStrictEqual(decrypt(block(3)), decrypt(block(3)));
});

test('two parties agree on a secret', () => {
  const options = { ec: { namedCurve: 'P-256' }, dh: { group: 'modp2' } };
  for (const type of ['ec', 'dh', 'x25519', 'x448']) {
    const [a, b] = [pairs[type], crypto.generateKeyPairSync(type, options[type])];
    assert.deepStrictEqual(
      crypto.diffieHellman({ privateKey: a.privateKey, publicKey: b.publicKey }),
      crypto.diffieHellman({ privateKey: b.privateKey, publicKey: a.publicKey }),
    );
  }
  for (const create of [
    () => crypto.createECDH('secp256k1'),
    () => crypto.getDiffieHellman('modp2'),
  ]) {
    const [a, b] = [create(), create()];
    const [fromA, fromB] = [a.generateKeys(), b.generateKeys()];
    assert.deepStrictEqual(a.computeSecret(fromB), b.computeSecret(fromA));
  }
  for (const type of ['rsa', 'ec', 'x25519', 'ml-kem-512']) {
    const { sharedKey, ciphertext } = crypto.encapsulate(pairs[type].publicKey);
    assert.deepStrictEqual(crypto.decapsulate(pairs[type].privateKey, ciphertext), sharedKey);
  }
});

test('refuses a peer whose key is outside the group', () => {
  const curve = crypto.createECDH('prime256v1');
  const point = curve.generateKeys();
  point[64] ^= 1;
  assert.throws(() => curve.computeSecret(point), { code: 'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY' });
  const group = crypto.getDiffieHellman('modp2');
  group.generateKeys();
  assert.throws(() => group.computeSecret(Buffer.of(1)), /too small/);
  assert.throws(() => group.computeSecret(group.getPrime()), /too large/);
  const zero = { kty: 'OKP', crv: 'X25519', x: Buffer.alloc(32).toString('base64url') };
  const publicKey = crypto.createPublicKey({ key: zero, format: 'jwk' });
  assert.throws(() => crypto.diffieHellman({ privateKey: pairs.x25519.privateKey, publicKey }), {
    code: 'ERR_OSSL_FAILED_DURING_DERIVATION',
  });
});

test('makes a pair on the pool, and reports its failure there', async () => {
  const generate = promisify(crypto.generateKeyPair);
  const { publicKey } = await generate('ed25519', { publicKeyEncoding: { format: 'jwk' } });
  assert.strictEqual(publicKey.crv, 'Ed25519');
  await assert.rejects(generate('rsa', { modulusLength: 512, publicExponent: 4 }), /exponent/);
});

test('finds a prime of the form that is asked for', () => {
  const prime = crypto.generatePrimeSync(96, { safe: true, add: 12n, rem: 11n, bigint: true });
  assert.deepStrictEqual([prime >> 95n, prime % 12n], [1n, 11n]);
  const verdicts = [prime, prime >> 1n, prime * 3n, 561n].map((each) =>
    crypto.checkPrimeSync(each),
  );
  assert.deepStrictEqual(verdicts, [true, true, false, false]);
});
