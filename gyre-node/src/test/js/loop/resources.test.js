'use strict';
const assert = require('assert');
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const { test } = require('../harness');

// Node also lists the standard streams.
const active = () => process.getActiveResourcesInfo().filter((name) => !/Pipe|TTY/.test(name));

test("requests come first, then timers and immediates, and nothing that is unref'd", async () => {
  const timers = [setTimeout(() => {}, 9000), setInterval(() => {}, 9000).unref()];
  setImmediate(() => {});
  const done = new Promise((resolve) => fs.stat('.', resolve));
  assert.deepStrictEqual(active(), ['FSReqCallback', 'Timeout', 'Immediate']);
  timers.forEach(clearTimeout);
  await done;
});

test('a timer counts while it runs', async () => {
  const seen = await new Promise((resolve) => setTimeout(() => resolve(active()), 1));
  assert.deepStrictEqual([seen, active()], [['Timeout'], []]);
});

test('servers and sockets count', async () => {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  await Promise.all([once(server, 'connection'), once(client, 'connect')]);
  await new Promise(setImmediate);
  assert.deepStrictEqual(active().sort(), ['TCPServerWrap', 'TCPSocketWrap', 'TCPSocketWrap']);
  server.unref();
  client.unref();
  assert.deepStrictEqual(active(), ['TCPSocketWrap']);
  client.destroy();
  server.close();
});

test('an open socket counts even while it is paused, and its object can be had', async () => {
  const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  const [accepted] = await once(server, 'connection');
  const listed = () =>
    [server, client, accepted].map((each) => process._getActiveHandles().includes(each));
  assert.strictEqual(active().filter((name) => name === 'TCPSocketWrap').length, 2);
  client.unref();
  assert.deepStrictEqual(listed(), [true, false, true]);
  client.destroy();
  accepted.destroy();
  await once(server.close(), 'close');
  await new Promise((resolve) => setTimeout(resolve, 1));
  await new Promise((resolve) => setTimeout(resolve, 1));
  assert.deepStrictEqual(listed(), [false, false, false]);
});
