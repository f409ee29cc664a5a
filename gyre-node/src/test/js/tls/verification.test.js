'use strict';

const assert = require('assert');
const tls = require('tls');
const { test } = require('../harness');
const { issue, revoke } = require('./certificates');
const { withPair } = require('./pair');

const servername = 'a.shop.test';
const names = [servername];
const root = issue('Root', null, { ca: true });
const [SIGNS, SIGNS_CERTIFICATES] = [0x80, 0x04];

const verdict = (leaf, options) =>
  withPair(
    { key: leaf.key, cert: leaf.chain || leaf.cert },
    { ca: root.cert, servername, ...options },
    ({ failure }) => failure?.code ?? 'trusted',
  );

const leafOf = (issuer, options) => issue('Leaf', issuer, { names, ...options });
const through = (options, leaf) => leafOf(issue('Middle', root, { ca: true, ...options }), leaf);

function underRoot(options, make = leafOf) {
  const own = issue('Own root', null, { ca: true, ...options });
  return [make(own), { ca: own.cert }];
}

const twoDown = (issuer) => leafOf(issue('Lower', issuer, { ca: true }));

const cases = {
  trusted: {
    'a leaf of the root': () => [leafOf(root)],
    'a leaf of an intermediate': () => [through({ depth: 0 })],
    'a permitted name': () => [through({ permits: ['shop.test'] })],
    'a name under a permitted one with a dot': () => [through({ permits: ['.shop.test'] })],
    'an address': () => [leafOf(root, { names: ['127.0.0.1'] }), { servername: '' }],
    'a common name, where there is no other': () => [issue(servername, root)],
    'a star for one label': () => [leafOf(root, { names: ['*.shop.test'] })],
    'one that is not revoked': () => [leafOf(root), { crl: revoke(root) }],
    'a root with a namesake': () => [
      leafOf(root),
      { ca: [root.cert, issue('Root', null, { ca: true, to: 2021 }).cert] },
    ],
  },
  DEPTH_ZERO_SELF_SIGNED_CERT: { 'its own signer': () => [leafOf(null)] },
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: {
    'a leaf of a stranger': () => [leafOf(issue('Stranger', null, { ca: true }))],
    'a private root that is not named': () => [leafOf(root), { ca: undefined }],
    'an empty list of roots': () => [leafOf(root), { ca: [] }],
  },
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: {
    'a chain to a stranger': () => [twoDown(issue('Stranger', null, { ca: true }))],
  },
  SELF_SIGNED_CERT_IN_CHAIN: {
    'a root that the server brings': () => {
      const own = issue('Stranger', null, { ca: true });
      return [leafOf({ ...own, chain: own.cert })];
    },
  },
  CERT_SIGNATURE_FAILURE: {
    "a forger with the root's name": () => [leafOf(issue('Root', null, { ca: true }))],
  },
  CERT_HAS_EXPIRED: {
    'an old leaf': () => [leafOf(root, { to: 2021 })],
    'an old intermediate': () => [through({ to: 2021 })],
    'an old root': () => underRoot({ to: 2021 }),
  },
  CERT_NOT_YET_VALID: { 'an early leaf': () => [leafOf(root, { from: 2110 })] },
  INVALID_PURPOSE: {
    'a leaf that signs': () => [through({ ca: false })],
    'a trusted leaf that signs': () => underRoot({ ca: false }),
    "a client's certificate": () => [leafOf(root, { purpose: 2 })],
    'an intermediate for clients': () => [through({ purpose: 2 })],
    'a key that only signs certificates': () => [leafOf(root, { usage: SIGNS_CERTIFICATES })],
  },
  PATH_LENGTH_EXCEEDED: {
    'one intermediate too many': () => [twoDown(issue('Middle', root, { ca: true, depth: 0 }))],
    'one too many for the root': () => underRoot({ depth: 0 }, twoDown),
  },
  UNSPECIFIED: {
    'an issuer that may not sign': () => [through({ usage: SIGNS })],
    'a name that is not permitted': () => [through({ permits: ['other.test'] })],
    'an excluded name': () => [through({ excludes: ['shop.test'] })],
    'a name that the root does not permit': () => underRoot({ permits: ['other.test'] }, twoDown),
    'a common name that is not permitted': () => [
      issue(servername, issue('Middle', root, { ca: true, permits: ['other.test'] })),
    ],
    'an unknown critical extension': () => [leafOf(root, { odd: true })],
    'a short key': () => underRoot({ rsa: 768 }),
  },
  CERT_REVOKED: {
    'a revoked leaf': () => {
      const leaf = leafOf(root);
      return [leaf, { crl: revoke(root, leaf) }];
    },
  },
  CRL_HAS_EXPIRED: { 'an old list': () => [leafOf(root), { crl: revoke(root, null, 2021) }] },
  UNABLE_TO_GET_CRL: { 'an issuer with no list': () => [through({}), { crl: revoke(root) }] },
  ERR_TLS_CERT_ALTNAME_INVALID: {
    'another name': () => [leafOf(root, { names: ['b.shop.test'] })],
    'a common name beside another': () => [issue(servername, root, { names: ['b.shop.test'] })],
    'a star for two labels': () => [leafOf(root, { names: ['*.test'] })],
    'a name that reads as two': () => [leafOf(root, { names: [`b.test, DNS:${servername}`] })],
    'a name where an address is wanted': () => [leafOf(root), { servername: '' }],
  },
};

for (const [expected, group] of Object.entries(cases)) {
  for (const [name, make] of Object.entries(group)) {
    test(`${name}: ${expected}`, async () =>
      assert.strictEqual(await verdict(...make()), expected));
  }
}

test('a signature with SHA-1 is refused', () => {
  const { key, chain } = leafOf(root, { hash: 'sha1' });
  return withPair(
    { key, cert: chain, ciphers: 'DEFAULT@SECLEVEL=0' },
    { ca: root.cert, servername },
    ({ failure }) => assert.match(failure.message, /digest algorithm too weak/),
  );
});

test('an intermediate ends a chain only where that is allowed', async () => {
  const middle = issue('Middle', root, { ca: true });
  const leaf = leafOf(middle);
  assert.strictEqual(await verdict(leaf, { ca: middle.cert }), 'UNABLE_TO_GET_ISSUER_CERT');
  assert.strictEqual(
    await verdict(leaf, { ca: middle.cert, allowPartialTrustChain: true }),
    'trusted',
  );
});

test('what was written early does not reach a server that is refused', async () => {
  const { key, cert } = leafOf(null);
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    const heard = [];
    const server = tls.createServer({ key, cert, maxVersion }, (socket) =>
      socket.on('data', (bytes) => heard.push(bytes)).on('error', () => {}),
    );
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const client = tls
      .connect(server.address().port, '127.0.0.1')
      .on('error', (error) => heard.push(error.code));
    client.write('secret');
    await new Promise((resolve) => client.on('close', () => server.close(resolve)));
    assert.deepStrictEqual(heard, ['DEPTH_ZERO_SELF_SIGNED_CERT']);
  }
});

test('a server admits only the clients that its authority vouches for', async () => {
  const { key, cert } = leafOf(root);
  const outcome = (client, rejectUnauthorized) =>
    withPair(
      { key, cert, ca: root.cert, requestCert: true, rejectUnauthorized },
      { ca: root.cert, servername, key: client?.key, cert: client?.cert },
      ({ peer }) => peer.code ?? peer.authorizationError ?? peer.getPeerCertificate().subject.CN,
    );
  assert.strictEqual(await outcome(issue('Known', root, { purpose: 2 })), 'Known');
  assert.strictEqual(await outcome(issue('Unknown', null)), 'ECONNRESET');
  assert.strictEqual(await outcome(undefined), 'ERR_SSL_PEER_DID_NOT_RETURN_A_CERTIFICATE');
  assert.strictEqual(
    await outcome(issue('Server', root, { purpose: 1 }), false),
    'INVALID_PURPOSE',
  );
  assert.strictEqual(await outcome(undefined, false), 'UNABLE_TO_GET_ISSUER_CERT');
});

test('the default authorities can be replaced', async () => {
  tls.setDefaultCACertificates([root.cert]);
  assert.strictEqual(await verdict(leafOf(root), { ca: undefined }), 'trusted');
  assert.deepStrictEqual(
    tls.getCACertificates().map((pem) => pem.trim()),
    [root.cert.trim()],
  );
});
