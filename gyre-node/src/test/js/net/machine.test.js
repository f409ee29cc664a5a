'use strict';

const assert = require('assert');
const { once } = require('events');
const net = require('net');
const { text } = require('stream/consumers');
const { Worker } = require('worker_threads');
const { test } = require('../harness');

test('a worker reaches the main thread, which sees its socket close when it ends', async () => {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const code = `require('net').connect(${server.address().port}, '127.0.0.1').write('hello', () => process.exit())`;
  new Worker(code, { eval: true });
  const [socket] = await once(server, 'connection');
  assert.strictEqual(await text(socket), 'hello');
  server.close();
});

test('ipv6Only leaves IPv4 out', async () => {
  const server = net.createServer().listen({ host: '::', port: 0, ipv6Only: true });
  await once(server, 'listening');
  const [error] = await once(net.connect(server.address().port, '127.0.0.1'), 'error');
  assert.strictEqual(error.code, 'ECONNREFUSED');
  server.close();
});
