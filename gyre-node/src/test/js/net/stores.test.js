'use strict';

const assert = require('assert');
const { tracingChannel } = require('diagnostics_channel');
const { once } = require('events');
const net = require('net');
const { test } = require('../harness');
const { serving } = require('./helpers');
const { recorder } = require('./stores');

test('an accepted socket has no store, and a client that of its connect()', async () => {
  const { as, seen, watch, note } = recorder();
  const server = watch('server', net.createServer(), 'connection');
  await as('listen', () =>
    serving(server, async (address) => {
      const client = as('new', () => watch('client', new net.Socket(), 'connect data end close'));
      as('dial', () => client.connect(address).write('a'));
      const [socket] = await once(server, 'connection');
      as('handler', () => watch('accepted', socket, 'data close'));
      await once(socket, 'data');
      as('ender', () => socket.end('b', note('end callback')));
      await Promise.all([once(socket, 'close'), once(client, 'close')]);
    }),
  );
  assert.deepStrictEqual(seen, {
    'server connection': 'listen',
    'accepted data': 'none',
    'accepted close': 'none',
    'end callback': 'ender',
    'client connect': 'dial',
    'client data': 'dial',
    'client end': 'dial',
    'client close': 'dial',
  });
});

test('a socket that is destroyed before it connects closes in the store of connect()', async () => {
  const { as, seen, watch } = recorder();
  const socket = as('dial', () => watch('client', net.connect(1, '127.0.0.1'), 'close'));
  await once(
    as('killer', () => socket.destroy()),
    'close',
  );
  assert.deepStrictEqual(seen, { 'client close': 'dial' });
});

test('a timeout has the store of the last setTimeout, or of the write that woke it', () =>
  serving(
    net.createServer((socket) => socket.resume()),
    async (address) => {
      const { as, seen, watch } = recorder();
      const socket = watch('socket', net.connect(address), 'timeout');
      await once(socket, 'connect');
      as('first', () => socket.setTimeout(20));
      as('second', () => socket.setTimeout(20));
      as('writer', () => socket.write('a'));
      await once(socket, 'timeout');
      assert.strictEqual(seen['socket timeout'], 'second');
      await new Promise(setImmediate);
      as('waker', () => socket.write('a'));
      await once(socket, 'timeout');
      assert.strictEqual(seen['socket timeout'], 'waker');
      socket.destroy();
    },
  ));

test('listening is published on its tracing channel', async () => {
  const heard = [];
  const names = ['asyncStart', 'asyncEnd', 'error'];
  const handlers = Object.fromEntries(names.map((name) => [name, () => heard.push(name)]));
  tracingChannel('net.server.listen').subscribe(handlers);
  await serving(net.createServer(), (address) => once(net.createServer().listen(address), 'error'));
  tracingChannel('net.server.listen').unsubscribe(handlers);
  assert.deepStrictEqual(heard, ['asyncStart', 'asyncEnd', 'asyncStart', 'error']);
});
