'use strict';

const assert = require('assert');
const { X509Certificate } = require('crypto');
const { test } = require('../harness');
const { issue } = require('../tls/certificates');

const authority = issue('Root', undefined, { ca: true, rsa: 1024 });
const names = ['*.example.test', 'w*.other.test', '*.test', '10.0.0.1', 'a.test, DNS:b.test'];
const server = issue('plain.test, O=Forged', authority, { names, purpose: 1 });
const [root, leaf] = [authority, server].map(({ cert }) => new X509Certificate(cert));

test('tells what a certificate says, and escapes what could pass for a second name', () => {
  assert.deepStrictEqual(
    [leaf.subject, leaf.issuer, leaf.validFrom, leaf.serialNumber, leaf.keyUsage, leaf.ca, root.ca],
    [
      'CN=plain.test\\, O=Forged',
      'CN=Root',
      'Jan  1 00:00:00 2020 GMT',
      '02',
      ['1.3.6.1.5.5.7.3.1'],
      false,
      true,
    ],
  );
  assert.ok(leaf.subjectAltName.endsWith('IP Address:10.0.0.1, DNS:"a.test\\u002c DNS:b.test"'));
  const { subject, nistCurve, raw } = leaf.toLegacyObject();
  assert.deepStrictEqual([subject.CN, nistCurve], ['plain.test, O=Forged', 'P-256']);
  assert.strictEqual(`${new X509Certificate(raw)}`, server.cert);
  assert.strictEqual(structuredClone(leaf).fingerprint256, leaf.fingerprint256);
});

test('a star covers one label, and never a top-level domain', () => {
  const hosts = ['A.example.test', 'www.other.test', 'a.b.example.test', 'example.test', 'b.test'];
  assert.deepStrictEqual(
    hosts.map((host) => leaf.checkHost(host)),
    ['*.example.test', 'w*.other.test', undefined, undefined, undefined],
  );
  assert.strictEqual(leaf.checkHost('a.example.test', { wildcards: false }), undefined);
  assert.deepStrictEqual(
    [leaf.checkIP('10.0.0.1'), leaf.checkIP('10.0.0.2')],
    ['10.0.0.1', undefined],
  );
});

test('knows its issuer and its key from others', () => {
  assert.deepStrictEqual([leaf.checkIssued(root), root.checkIssued(leaf)], [true, false]);
  assert.deepStrictEqual([leaf.verify(root.publicKey), leaf.verify(leaf.publicKey)], [true, false]);
  const keys = [server, authority].map(({ privateKey }) => leaf.checkPrivateKey(privateKey));
  assert.deepStrictEqual(keys, [true, false]);
  const forged = Buffer.from(leaf.raw.toString('latin1').replace('plain', 'other'), 'latin1');
  assert.strictEqual(new X509Certificate(forged).verify(root.publicKey), false);
});

test('refuses what is no certificate', () => {
  for (const bytes of ['text', leaf.raw.subarray(0, 100)]) {
    assert.throws(() => new X509Certificate(bytes), { code: 'ERR_OSSL_PEM_NO_START_LINE' });
  }
});
