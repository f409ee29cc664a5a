'use strict';
const assert = require('assert');
const hooks = require('async_hooks');
const { once } = require('events');
const fs = require('fs');
const net = require('net');
const { test } = require('../harness');

const turn = () => new Promise(setImmediate);

/** Returns what a hook heard of the resources of one type, until two turns after the work. */
async function lifeOf(type, work) {
  const ids = new Set();
  const heard = [];
  const note = (change) => (id) => ids.has(id) && heard.push(change);
  let isCollecting = true;
  const hook = hooks.createHook({
    init: (id, each) => isCollecting && each === type && ids.add(id) && heard.push('init'),
    before: note('before'),
    after: note('after'),
    destroy: note('destroy'),
  });
  await new Promise((resolve) => {
    hook.enable();
    work(resolve);
    isCollecting = false;
  });
  await turn();
  await turn();
  hook.disable();
  return heard.join(' ');
}

test('a callback that runs once has a whole life', async () => {
  const ways = {
    TickObject: process.nextTick,
    Timeout: setTimeout,
    Immediate: setImmediate,
    FSREQCALLBACK: (done) => fs.stat('.', done),
  };
  for (const [type, schedule] of Object.entries(ways)) {
    assert.strictEqual(await lifeOf(type, schedule), 'init before after destroy', type);
  }
});

test('a timer lives until it is cleared', async () => {
  assert.strictEqual(
    await lifeOf('Timeout', (done) => done(clearTimeout(setTimeout(done)))),
    'init destroy',
  );
  const twice = (done) => {
    let left = 2;
    const timer = setInterval(() => --left || done(clearInterval(timer)));
  };
  assert.strictEqual(await lifeOf('Timeout', twice), 'init before after before after destroy');
});

test('a server is destroyed when it closes', async () => {
  const serve = (done) => net.createServer().listen(0).close(done);
  assert.match(await lifeOf('TCPSERVERWRAP', serve), /^init.* destroy$/);
});

test('a context that hooks carry follows promises, timers, files and sockets', async () => {
  const stores = new Map();
  const stack = [];
  const hook = hooks.createHook({
    init: (id) => stores.set(id, stack.at(-1)),
    before: (id) => stack.push(stores.get(id)),
    after: () => stack.pop(),
  });
  hook.enable();
  const server = net.createServer((socket) => socket.end('a'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const follow = async () => {
    await null;
    await new Promise((resolve) => setTimeout(resolve, 1));
    await fs.promises.stat('.');
    const socket = net.connect(server.address().port, '127.0.0.1');
    return [
      stack.at(-1),
      await new Promise((resolve) => socket.on('data', () => resolve(stack.at(-1)))),
    ];
  };
  const runs = ['a', 'b'].map((name) => {
    stack.push(name);
    const run = follow();
    stack.pop();
    return run;
  });
  assert.strictEqual(`${await Promise.all(runs)}`, 'a,a,b,b');
  hook.disable();
  server.close();
});

test('the running resource and its trigger are known', async () => {
  const hook = hooks.createHook({ init() {} }).enable();
  const outer = hooks.executionAsyncId();
  let timer;
  const seen = await new Promise((resolve) => {
    timer = setTimeout(() => resolve([hooks.executionAsyncResource(), hooks.triggerAsyncId()]));
  });
  hook.disable();
  assert.strictEqual(seen[0], timer);
  assert.strictEqual(seen[1], outer);
});

test('a listener for an uncaught error runs in the scope that threw', async () => {
  let thrower;
  let listener;
  const life = await lifeOf('Immediate', (done) => {
    process.once('uncaughtException', () => done((listener = hooks.executionAsyncId())));
    setImmediate(() => {
      thrower = hooks.executionAsyncId();
      throw new Error('expected');
    });
  });
  assert.strictEqual(life, 'init before after destroy');
  assert.strictEqual(listener, thrower);
});

test('a hook must be made of functions', () => {
  assert.throws(() => hooks.createHook({ init: 1 }), { code: 'ERR_ASYNC_CALLBACK' });
});
