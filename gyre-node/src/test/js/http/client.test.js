'use strict';

const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { once } = require('events');
const http = require('http');
const net = require('net');
const { text } = require('stream/consumers');
const { test } = require('../harness');
const { logged, serving } = require('../net/helpers');

const replying = (reply) => net.createServer((peer) => peer.once('data', () => peer.end(reply)));
const portEcho = () => http.createServer((req, res) => res.end(`${req.socket.remotePort}`));
const bodyOf = async (req) => text((await once(req, 'response'))[0]);

test('a URL gives the path, the host and the credentials', () =>
  serving(
    http.createServer((req, res) =>
      res.end([req.url, req.headers.host, req.headers.authorization].join()),
    ),
    async ({ host, port }) => {
      const body = await bodyOf(http.get(`http://u:p@${host}:${port}/a b?c#d`));
      assert.strictEqual(body, `/a%20b?c,${host}:${port},Basic dTpw`);
    },
  ));

test('an agent queues past its limit, and each request keeps its async context', () =>
  serving(portEcho(), async (address) => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    const storage = new AsyncLocalStorage();
    const get = (resolve) =>
      http.get({ ...address, agent }, (res) =>
        resolve(Promise.all([storage.getStore(), text(res)])),
      );
    const results = await Promise.all(
      [1, 2, 3].map((id) => storage.run(id, () => new Promise(get))),
    );
    assert.deepStrictEqual(
      results,
      [1, 2, 3].map((id) => [id, results[0][1]]),
    );
  }));

test('without keep-alive each request has its own connection', () =>
  serving(portEcho(), async (address) => {
    const get = () => bodyOf(http.get({ ...address, agent: false }));
    assert.notStrictEqual(await get(), await get());
  }));

test('interim responses come before the body is sent', () =>
  serving(
    http.createServer((req, res) => {
      res.writeEarlyHints({ link: '</a.css>; rel=preload' });
      req.pipe(res);
    }),
    async (address) => {
      const req = http.request({ ...address, method: 'PUT', headers: { Expect: '100-continue' } });
      const statuses = [];
      req.on('continue', () => req.end('body'));
      req.on('information', (info) => statuses.push(info.statusCode));
      assert.deepStrictEqual([await bodyOf(req), statuses], ['body', [100, 103]]);
    },
  ));

test('CONNECT makes a tunnel', () =>
  serving(
    http.createServer().on('connect', (req, socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(socket);
    }),
    async (address) => {
      const req = http.request({ ...address, method: 'CONNECT', path: 'inner:1' }).end();
      const [, socket] = await once(req, 'connect');
      assert.strictEqual(await text(socket.end('through')), 'through');
    },
  ));

test('a body may end with the connection, but not before its length', async () => {
  const get = (reply) => serving(replying(reply), (address) => bodyOf(http.get(address)));
  assert.strictEqual(await get('HTTP/1.0 200 OK\r\n\r\nall'), 'all');
  await assert.rejects(get('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\npart'), {
    message: 'aborted',
  });
});

test('no response, or a malformed one, is one error and then close', async () => {
  const events = (reply) =>
    serving(replying(reply), (address) => logged(http.get(address), ['error', 'close'], []));
  assert.deepStrictEqual(await events(''), ['error ECONNRESET', 'close']);
  assert.deepStrictEqual(await events('nonsense'), ['error HPE_INVALID_CONSTANT', 'close']);
});

test('what could split a request is refused', () => {
  const request = (options) => () => http.request({ createConnection() {}, ...options });
  assert.throws(request({ path: '/a HTTP/1.1\r\n' }), { code: 'ERR_UNESCAPED_CHARACTERS' });
  assert.throws(request({ method: 'GET /\r\n' }), { code: 'ERR_INVALID_HTTP_TOKEN' });
  assert.throws(request({ headers: { a: 'b\r\nc: d' } }), { code: 'ERR_INVALID_CHAR' });
  assert.throws(request({ protocol: 'https:' }), { code: 'ERR_INVALID_PROTOCOL' });
});

test('a pipeline that fails closes the connection of the response that it reads', async () => {
  const { Writable, promises } = require('stream');
  const closed = Promise.withResolvers();
  const server = http.createServer((req, res) => res.on('close', closed.resolve).write('a'));
  await serving(server, async (address) => {
    const [res] = await once(http.get(address), 'response');
    const full = new Writable({ write: (chunk, encoding, done) => done(new Error('full')) });
    await assert.rejects(promises.pipeline(res, full), /full/);
    assert.strictEqual(res.req.socket.destroyed, true);
    await closed.promise;
  });
});
