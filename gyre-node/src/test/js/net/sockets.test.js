'use strict';

const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { once } = require('events');
const net = require('net');
const { buffer, text } = require('stream/consumers');
const { inherits } = require('util');
const { test } = require('../harness');
const { logged, serving } = require('./helpers');

const echo = () => net.createServer((peer) => peer.pipe(peer));

test('a client sees connect, ready, end, finish and close', () =>
  serving(
    net.createServer((peer) => peer.end()),
    async (address) => {
      const names = ['connect', 'ready', 'end', 'finish', 'close'];
      assert.deepStrictEqual(await logged(net.connect(address).resume(), names, []), names);
    },
  ));

test('close comes after the immediates', () =>
  serving(echo(), async (address) => {
    const socket = net.connect(address);
    await once(socket, 'connect');
    const log = [];
    setImmediate(() => log.push('immediate'));
    await logged(socket.destroy(new Error('x')), ['error', 'close'], log);
    assert.deepStrictEqual(log, ['error', 'immediate', 'close']);
  }));

test('megabytes come back whole through an echo, and are counted', () =>
  serving(echo(), async (address) => {
    const sent = Buffer.alloc(9_000_001, 'abcdefg');
    const socket = net.connect(address).end(sent);
    assert.strictEqual(socket.bytesWritten, sent.length);
    assert.ok((await buffer(socket)).equals(sent));
    assert.strictEqual(socket.bytesRead, sent.length);
  }));

test('corked strings keep their own encodings', () =>
  serving(echo(), async (address) => {
    const socket = net.connect(address);
    socket.cork();
    socket.write('é');
    socket.write('é', 'latin1');
    socket.write('\ud800');
    socket.end('ff', 'hex');
    assert.strictEqual((await buffer(socket)).toString('hex'), 'c3a9e9efbfbdff');
  }));

test('a half-open server can answer after the client has ended', () =>
  serving(
    net.createServer({ allowHalfOpen: true }, (peer) => {
      peer.resume().on('end', () => setImmediate(() => peer.end('late')));
    }),
    async (address) => assert.strictEqual(await text(net.connect(address).end()), 'late'),
  ));

test("a peer's reset is an error event", () =>
  serving(
    net.createServer((peer) => peer.once('data', () => peer.resetAndDestroy())),
    async (address) => {
      const socket = net.connect(address).resume();
      socket.write('x');
      const [error] = await once(socket, 'error');
      assert.deepStrictEqual([error.message, error.errno], ['read ECONNRESET', -104]);
    },
  ));

test('a port in use and a closed port are named in the error', async () => {
  const { host, port } = await serving(echo(), async (address) => {
    const [error] = await once(echo().listen(address), 'error');
    const where = `${address.host}:${address.port}`;
    assert.strictEqual(error.message, `listen EADDRINUSE: address already in use ${where}`);
    return address;
  });
  const [error] = await once(net.connect(port, host), 'error');
  assert.strictEqual(error.message, `connect ECONNREFUSED ${host}:${port}`);
  assert.deepStrictEqual([error.address, error.port, error.syscall], [host, port, 'connect']);
});

test('each end knows both addresses', () => {
  const server = echo();
  return serving(server, async (address) => {
    const socket = net.connect(address);
    const [[peer]] = await Promise.all([once(server, 'connection'), once(socket, 'connect')]);
    assert.deepStrictEqual(peer.address(), {
      address: address.host,
      family: 'IPv4',
      port: address.port,
    });
    assert.deepStrictEqual([peer.remotePort, socket.remotePort], [socket.localPort, address.port]);
    socket.end();
  });
});

test('the next address is tried when one refuses', () =>
  serving(echo(), async ({ host, port }) => {
    const found = [
      { address: '::1', family: 6 },
      { address: host, family: 4 },
    ];
    const lookup = (name, options, done) => process.nextTick(done, null, found);
    const socket = net.connect({ host: 'localhost', port, lookup });
    await once(socket, 'connect');
    assert.strictEqual(await text(socket.end('second')), 'second');
    assert.deepStrictEqual(socket.autoSelectFamilyAttemptedAddresses, [
      `::1:${port}`,
      `${host}:${port}`,
    ]);
  }));

test('onread fills the given buffer, and false pauses', () =>
  serving(echo(), async (address) => {
    const parts = [];
    const callback = (count, bytes) => {
      parts.push(bytes.toString('latin1', 0, count));
      setImmediate(() => socket.resume());
      return false;
    };
    const socket = net.connect({ ...address, onread: { buffer: Buffer.alloc(3), callback } });
    await once(socket.end('abcdefg'), 'close');
    assert.deepStrictEqual(parts, ['abc', 'def', 'g']);
  }));

test('a signal destroys a socket', () =>
  serving(echo(), async (address) => {
    const controller = new AbortController();
    const socket = net.connect({ ...address, signal: controller.signal }, () => controller.abort());
    assert.deepStrictEqual(await logged(socket, ['error'], []), ['error ABORT_ERR']);
  }));

test('a write that had to wait calls back in its own async context', () =>
  serving(
    net.createServer((peer) => peer.resume()),
    async (address) => {
      const storage = new AsyncLocalStorage();
      const socket = net.connect(address).resume();
      await once(socket, 'connect');
      const store = await new Promise((resolve) => {
        storage.run('writer', () =>
          socket.write(Buffer.alloc(1e7), () => resolve(storage.getStore())),
        );
      });
      assert.strictEqual(store, 'writer');
      await once(socket.end(), 'close');
    },
  ));

test('a path makes a Unix socket', async () => {
  const server = echo().listen('echo.sock');
  assert.strictEqual(server.address(), 'echo.sock');
  assert.strictEqual(await text(net.connect('echo.sock').end('local')), 'local');
  server.close();
  const [error] = await once(net.connect('echo.sock'), 'error');
  assert.strictEqual(error.message, 'connect ENOENT echo.sock');
});

test('the classes can be called, and inherited from, in the old way', () => {
  function Old() {
    net.Server.call(this, { allowHalfOpen: true });
  }
  inherits(Old, net.Server);
  assert.strictEqual(new Old().allowHalfOpen, true);
  assert.strictEqual(net.Socket().constructor, net.Socket);
});

test('bad arguments throw', () => {
  assert.throws(() => net.connect({}), { code: 'ERR_MISSING_ARGS' });
  assert.throws(() => net.connect(65536), { code: 'ERR_SOCKET_BAD_PORT' });
  assert.throws(() => echo().listen({ port: true }), { code: 'ERR_INVALID_ARG_VALUE' });
  assert.throws(() => new net.Socket().setTimeout(-1), { code: 'ERR_OUT_OF_RANGE' });
});
