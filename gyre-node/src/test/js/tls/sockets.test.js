'use strict';

const assert = require('assert');
const { once } = require('events');
const https = require('https');
const net = require('net');
const { duplexPair } = require('stream');
const { buffer, text } = require('stream/consumers');
const tls = require('tls');
const { test } = require('../harness');
const { issue } = require('./certificates');
const { withPair } = require('./pair');

const root = issue('Root', null, { ca: true });
const identity = (name) => {
  const { key, cert } = issue(name, root, { names: [name, '127.0.0.1'] });
  return { key, cert };
};
const own = identity('shop.test');
const trusting = { ca: root.cert, servername: 'shop.test' };
const listening = async (server) =>
  (await once(server.listen(0, '127.0.0.1'), 'listening')) && server.address().port;

for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
  test(`${maxVersion} answers after the peer has ended its half`, () =>
    withPair(
      { ...own, allowHalfOpen: true },
      { ...trusting, maxVersion },
      async ({ client, peer }) => {
        assert.strictEqual(client.getProtocol(), maxVersion);
        client.end('question');
        await once(peer.resume(), 'end');
        peer.end('answer');
        assert.strictEqual(await text(client), 'answer');
      },
    ));

  test(`${maxVersion} resumes a session with the server that made it`, async () => {
    const servers = [0, 1].map(() =>
      tls.createServer({ ...own, maxVersion }, (socket) => socket.end('hi')),
    );
    const ports = await Promise.all(servers.map(listening));
    const reused = [];
    let session;
    for (const port of [ports[0], ports[0], ports[1]]) {
      const client = tls.connect({ ...trusting, host: '127.0.0.1', port, session }, () =>
        reused.push(client.isSessionReused()),
      );
      await once(client.on('session', (made) => (session = made)).resume(), 'close');
    }
    servers.forEach((server) => server.close());
    assert.deepStrictEqual(reused, [false, true, false]);
  });
}

test('a writer waits for a paused reader, and nothing is lost', () =>
  withPair(own, trusting, async ({ client, peer }) => {
    const piece = Buffer.alloc(1 << 16, 'abcdefg');
    let count = 0;
    for (let waits = false; !waits; count++) {
      waits = await new Promise((resolve) => {
        const timer = setTimeout(resolve, 200, true);
        client.write(piece, () => resolve(clearTimeout(timer)));
      });
      assert.ok(count < 500);
    }
    client.end();
    assert.ok((await buffer(peer)).equals(Buffer.concat(Array(count).fill(piece))));
  }));

test('a server chooses its certificate by name, and a protocol by its own order', () => {
  const context = tls.createSecureContext(identity('other.test'));
  const SNICallback = (name, done) => setTimeout(done, 5, null, name === 'other.test' && context);
  const client = { ...trusting, servername: 'other.test', ALPNProtocols: ['b', 'a'] };
  return withPair(
    { ...own, SNICallback, ALPNProtocols: ['a', 'b'] },
    client,
    ({ client, peer }) => {
      assert.deepStrictEqual(
        [peer.servername, peer.alpnProtocol, client.alpnProtocol],
        ['other.test', 'a', 'a'],
      );
      const { subject, issuerCertificate } = client.getPeerCertificate(true);
      assert.deepStrictEqual([subject.CN, issuerCertificate.subject.CN], ['other.test', 'Root']);
    },
  );
});

test('ends that cannot agree say why', async () => {
  const codes = (server, client) =>
    withPair({ ...own, ...server }, { ...trusting, ...client }, ({ peer, failure }) => [
      peer.code,
      failure.code,
    ]);
  assert.deepStrictEqual(await codes({ minVersion: 'TLSv1.3' }, { maxVersion: 'TLSv1.2' }), [
    'ERR_SSL_UNSUPPORTED_PROTOCOL',
    'ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION',
  ]);
  assert.deepStrictEqual(
    await codes({ ciphers: 'TLS_AES_128_GCM_SHA256' }, { ciphers: 'TLS_AES_256_GCM_SHA384' }),
    ['ERR_SSL_NO_SHARED_CIPHER', 'ERR_SSL_SSL/TLS_ALERT_HANDSHAKE_FAILURE'],
  );
  for (const choice of [{ ALPNProtocols: ['a'] }, { ALPNCallback() {} }]) {
    assert.deepStrictEqual(await codes(choice, { ALPNProtocols: ['b'] }), [
      'ERR_SSL_NO_APPLICATION_PROTOCOL',
      'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL',
    ]);
  }
});

test("a list of ciphers is read as OpenSSL's", () =>
  withPair(
    own,
    { ...trusting, maxVersion: 'TLSv1.2', ciphers: 'ECDHE+AESGCM:!AES128' },
    ({ client }) => assert.strictEqual(client.getCipher().name, 'ECDHE-ECDSA-AES256-GCM-SHA384'),
  ));

test('a client tells the key exchange', () =>
  withPair(own, { ...trusting, maxVersion: 'TLSv1.2' }, ({ client }) =>
    assert.deepStrictEqual(client.getEphemeralKeyInfo(), {
      type: 'ECDH',
      name: 'X25519',
      size: 253,
    }),
  ));

test('a client that asks for OCSP hears that there is none', async () => {
  const server = tls.createServer(own, (socket) => socket.end());
  const client = tls.connect(await listening(server), '127.0.0.1', {
    ...trusting,
    requestOCSP: true,
  });
  assert.deepStrictEqual(await once(client.resume(), 'OCSPResponse'), [null]);
  server.close();
});

test('what is written just before a close goes out', async () => {
  const server = tls.createServer({ ...own, maxVersion: 'TLSv1.2' }, (socket) => {
    socket.write('bye');
    socket.destroy();
  });
  assert.strictEqual(
    await text(tls.connect(await listening(server), '127.0.0.1', trusting)),
    'bye',
  );
  server.close();
});

test('https goes through the proxy that the environment names', async () => {
  const server = https.createServer(own, (req, res) => res.end('inside'));
  const port = await listening(server);
  const asked = [];
  const proxy = require('http')
    .createServer()
    .on('connect', (req, socket) => {
      asked.push(req.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket
        .pipe(net.connect(port, '127.0.0.1'))
        .pipe(socket)
        .on('error', () => {});
    });
  const agent = new https.Agent({
    ca: root.cert,
    proxyEnv: { HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}` },
  });
  const [res] = await once(https.get(`https://127.0.0.1:${port}/`, { agent }), 'response');
  assert.deepStrictEqual([await text(res), asked], ['inside', [`127.0.0.1:${port}`]]);
  server.close();
  proxy.close();
});

test('bad keys and options are refused at once', () => {
  const refuses = (options, code) =>
    assert.throws(() => tls.createSecureContext(options), { code });
  refuses({ key: own.key, cert: root.cert }, 'ERR_OSSL_X509_KEY_VALUES_MISMATCH');
  refuses({ cert: 'none' }, 'ERR_OSSL_PEM_NO_START_LINE');
  refuses({ ciphers: 'none' }, 'ERR_SSL_NO_CIPHER_MATCH');
  refuses({ minVersion: 'TLSv9' }, 'ERR_TLS_INVALID_PROTOCOL_VERSION');
  const key = root.privateKey.export({
    type: 'pkcs8',
    format: 'pem',
    cipher: 'aes-128-cbc',
    passphrase: 'right',
  });
  refuses({ key, passphrase: 'wrong' }, 'ERR_OSSL_BAD_DECRYPT');
  tls.createSecureContext({ key, cert: root.cert, passphrase: 'right' });
});

test('it runs over any stream, and inside itself', async () => {
  let [near, far] = duplexPair();
  for (let depth = 0; depth < 2; depth++) {
    far = new tls.TLSSocket(far, { isServer: true, ...own });
    await once((near = tls.connect({ ...trusting, socket: near })), 'secureConnect');
  }
  far.write('deep');
  assert.strictEqual(String(await once(near, 'data')), 'deep');
  near.destroy();
  far.destroy();
});

test('a plain connection can turn to TLS', async () => {
  const server = net.createServer((socket) => {
    socket.write('go');
    new tls.TLSSocket(socket, { isServer: true, ...own }).on('secure', function () {
      this.end('secret');
    });
  });
  const socket = net.connect(await listening(server), '127.0.0.1');
  await once(socket, 'data');
  assert.strictEqual(await text(tls.connect({ ...trusting, socket })), 'secret');
  await once(server.close(), 'close');
});

test('a peer that is not TLS, or leaves early, is an error at either end', async () => {
  const server = tls.createServer({ ...own, handshakeTimeout: 50 });
  const port = await listening(server);
  const sent = {
    ERR_SSL_HTTP_REQUEST: 'GET / HTTP/1.1\r\n',
    ECONNRESET: '\x16\x03\x01',
    ERR_TLS_HANDSHAKE_TIMEOUT: null,
  };
  for (const [code, bytes] of Object.entries(sent)) {
    const client = net
      .connect(port, '127.0.0.1')
      .on('error', () => {})
      .resume();
    if (bytes) client.end(bytes);
    assert.strictEqual((await once(server, 'tlsClientError'))[0].code, code);
    client.destroy();
  }
  server.close();
  const plain = net.createServer((socket) =>
    socket
      .on('error', () => {})
      .resume()
      .end('HTTP/1.1 400 No\r\n\r\n'),
  );
  const request = https.get({ host: '127.0.0.1', port: await listening(plain) });
  assert.strictEqual((await once(request, 'error'))[0].code, 'EPROTO');
  plain.close();
});

test('https keeps a connection alive, but never for a request that trusts less', async () => {
  const server = https.createServer(own, (req, res) => res.end(req.socket.alpnProtocol + req.url));
  const url = `https://127.0.0.1:${await listening(server)}/page`;
  const get = async (options) => {
    const req = https.get(url, options);
    const body = await text((await once(req, 'response'))[0]);
    return [body.slice(-5), req.reusedSocket];
  };
  assert.deepStrictEqual(await get({ ca: root.cert }), ['/page', false]);
  assert.deepStrictEqual(await get({ ca: root.cert }), ['/page', true]);
  assert.deepStrictEqual(await get({ rejectUnauthorized: false }), ['/page', false]);
  await assert.rejects(get({}), { code: 'UNABLE_TO_VERIFY_LEAF_SIGNATURE' });
  server.close();
});

test('a server shows the certificate that it has now', () => {
  const [first, second] = ['a', 'b'].map((name) => require('./certificates').issue(name, null));
  const server = tls.createServer({ key: first.key, cert: first.cert });
  assert.strictEqual(server.cert, first.cert);
  server.setSecureContext({ key: second.key, cert: second.cert });
  assert.strictEqual(server.cert, second.cert);
});
