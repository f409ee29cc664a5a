'use strict';
// These wait out the default timeouts, which takes minutes on a real clock.

const assert = require('assert');
const { once } = require('events');
const http = require('http');
const net = require('net');
const { test } = require('../harness');
const { exchange, serving } = require('../net/helpers');

const patient = () => http.createServer((req, res) => req.resume().on('end', () => res.end()));

/** Returns the status of the reply, and the seconds until the server closed. */
const stall = (input) =>
  serving(patient(), async (address) => {
    const start = Date.now();
    const reply = await exchange(address, input);
    return [reply.slice(9, 12), Math.round((Date.now() - start) / 1000)];
  });

test('a stalled head, or silence, gets 408 at the first check past a minute', async () => {
  for (const input of ['GET / HTTP/1.1\r\nHo', '']) {
    const [status, seconds] = await stall(input);
    assert.ok(status === '408' && seconds >= 60 && seconds <= 90, `${status} ${seconds}`);
  }
});

test('a stalled body gets 408 at the first check past five minutes', async () => {
  const [status, seconds] = await stall('PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n1');
  assert.ok(status === '408' && seconds >= 300 && seconds <= 330, `${status} ${seconds}`);
});

test('an idle connection is closed a second after the advertised timeout', async () => {
  assert.deepStrictEqual(await stall('GET / HTTP/1.1\r\nHost: a\r\n\r\n'), ['200', 6]);
});

test('a request hears of a timeout, and is left open', () =>
  serving(http.createServer(), async (address) => {
    const req = http.get({ ...address, timeout: 2000 });
    await once(req, 'timeout');
    assert.strictEqual(req.socket.destroyed, false);
    await once(req.destroy(), 'error');
  }));

test("activity puts off a socket's timeout", () =>
  serving(
    net.createServer((peer) => setTimeout(() => peer.resume().write('x'), 1000)),
    async (address) => {
      const start = Date.now();
      const socket = net.connect(address).resume().setTimeout(2000);
      await once(socket, 'timeout');
      assert.strictEqual(Math.round((Date.now() - start) / 1000), 3);
      socket.end();
    },
  ));

test('a request that is under way when its server closes may take its time', async () => {
  const options = { requestTimeout: 40, connectionsCheckingInterval: 10 };
  const server = http.createServer(options, (req, res) => req.resume().on('end', () => res.end()));
  await serving(server, async (address) => {
    const upload = http.request({ ...address, method: 'PUT', agent: false });
    const response = once(upload, 'response');
    upload.write('a');
    await once(server, 'request');
    server.close();
    setTimeout(() => upload.end(), 200);
    assert.strictEqual((await response)[0].statusCode, 200);
  });
});
