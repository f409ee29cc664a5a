'use strict';

const assert = require('assert');
const { once } = require('events');
const http = require('http');
const { test } = require('../harness');
const { exchange, serving } = require('../net/helpers');
const { recorder } = require('../net/stores');

const closed = (emitter) => new Promise((resolve) => emitter.on('close', resolve));
const CLOSE = 'Connection: close\r\n';
const get = (path, more = '') => `GET ${path} HTTP/1.1\r\nHost: a\r\n${more}\r\n`;

for (const queued of [false, true]) {
  test(`a ${queued ? 'queued' : 'later'} request brings its store to a pooled socket`, () =>
    serving(
      http.createServer((req, res) => res.end('a')),
      async (address) => {
        const { as, seen, watch } = recorder();
        const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
        const send = (user) =>
          as(user, () => http.get({ ...address, agent }, (res) => res.resume()));
        const first = closed(send('alice'));
        if (!queued) await first.then(() => new Promise(setImmediate));
        const second = watch('request', send('bob'), 'socket finish response close');
        second.on('socket', (socket) => watch('socket', socket, 'data close'));
        second.on('response', (res) => watch('response', res, 'data end'));
        await closed(second);
        agent.destroy();
        await closed(second.socket);
        assert.deepStrictEqual(Object.values(seen), Array(8).fill('bob'));
      },
    ));
}

test("the timeout of a request on a pooled socket has that request's store", () =>
  serving(
    http.createServer((req, res) => req.url === '/' && res.end()),
    async (address) => {
      const { as, seen, watch } = recorder();
      const agent = new http.Agent({ keepAlive: true });
      await closed(as('alice', () => http.get({ ...address, agent }, (res) => res.resume())));
      await new Promise(setImmediate);
      const slow = as('bob', () => http.get({ ...address, agent, path: '/slow', timeout: 20 }));
      await closed(watch('request', slow, 'timeout error').on('timeout', () => slow.destroy()));
      assert.deepStrictEqual(seen, { 'request timeout': 'bob', 'request error': 'bob' });
    },
  ));

test('what one pipelined request enters does not reach the next', async () => {
  const { as, seen, note, storage } = recorder();
  const server = http.createServer((req, res) => {
    note(req.url)();
    storage.enterWith('entered');
    res.end();
  });
  await as('listen', () => serving(server, (at) => exchange(at, get('/1') + get('/2', CLOSE))));
  assert.deepStrictEqual(seen, { '/1': 'listen', '/2': 'listen' });
});

test('a body that comes with its head flows before the request is complete', async () => {
  const { as, seen, watch } = recorder();
  const server = http.createServer((req, res) => {
    as('handler', () => watch('request', req, 'data end'));
    req.on('data', () => (seen.complete = req.complete)).on('end', () => res.end());
  });
  const post = `POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n${CLOSE}\r\nx`;
  await as('listen', () => serving(server, (at) => exchange(at, post)));
  assert.deepStrictEqual(seen, {
    'request data': 'handler',
    complete: false,
    'request end': 'listen',
  });
});

test('a response whose client has left closes with no store', async () => {
  const { as, seen, watch } = recorder();
  const server = http.createServer();
  await as('listen', () =>
    serving(server, async (address) => {
      const client = http.get(address).on('error', () => {});
      const [req, res] = await once(server, 'request');
      watch('request', req, 'aborted');
      client.destroy();
      await closed(watch('response', res, 'close'));
    }),
  );
  assert.deepStrictEqual(seen, { 'request aborted': 'none', 'response close': 'none' });
});
