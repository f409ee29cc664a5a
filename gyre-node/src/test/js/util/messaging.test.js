'use strict';
const assert = require('assert');
const { once } = require('events');
const { test } = require('../harness');

const turn = () => new Promise(setImmediate);

test('a clone keeps types, cycles and shared references', () => {
  const bytes = new Uint16Array([1, 2, 3]);
  const original = {
    list: Object.assign(new Array(3), { 1: 1n }),
    map: new Map([[bytes, new Set([new Date(5), /a/g])]]),
    views: [bytes, new DataView(bytes.buffer, 2, 2)],
    error: new RangeError('far', { cause: Object(1) }),
    ['__proto__']: 1,
  };
  original.self = original;
  const copy = structuredClone(original);
  assert.deepStrictEqual(copy, original);
  assert.strictEqual(copy.self, copy);
  assert.strictEqual(copy.views[0].buffer, copy.views[1].buffer);
  assert.notStrictEqual(copy.views[0].buffer, bytes.buffer);
  assert.strictEqual(copy.error.stack, original.error.stack);
});

test('a transfer detaches the buffer, unless the clone fails', () => {
  const buffer = new Uint8Array([7]).buffer;
  for (const bad of [() => {}, Symbol(), new WeakMap(), Promise.resolve(), new URL('a:b')]) {
    assert.throws(() => structuredClone([buffer, bad], { transfer: [buffer] }), {
      name: 'DataCloneError',
    });
  }
  assert.strictEqual(new Uint8Array(structuredClone(buffer, { transfer: [buffer] }))[0], 7);
  assert.ok(buffer.detached);
});

test('a transferred stream goes on flowing', async () => {
  const stream = ReadableStream.from(['a', 'b']);
  const moved = structuredClone(stream, { transfer: [stream] });
  assert.ok(stream.locked);
  assert.deepStrictEqual(await Array.fromAsync(moved), ['a', 'b']);
});

test('a transferred sink gets what is written, and an unused one keeps nothing alive', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const sinks = [new WritableStream({ write: resolve }), new WritableStream()];
  const [used] = structuredClone(sinks, { transfer: sinks });
  // Node's ports for a stream have no ref.
  const alive = setInterval(() => {}, 1000);
  const writer = used.getWriter();
  await writer.write('a');
  await writer.close();
  assert.strictEqual(await promise, 'a');
  clearInterval(alive);
});

test('messages arrive port by port, with microtasks between, before immediates', async () => {
  const channels = [new MessageChannel(), new MessageChannel()];
  const log = [];
  for (const { port1, port2 } of channels) {
    port1.onmessage = ({ data }) => {
      log.push(data);
      queueMicrotask(() => log.push('.'));
      if (data === 'a1') port2.postMessage('a3');
    };
  }
  channels[1].port2.postMessage('b1');
  channels[0].port2.postMessage('a1');
  channels[0].port2.postMessage('a2');
  await turn();
  for (const { port1 } of channels) port1.close();
  assert.strictEqual(log.join(''), 'a1.a2.a3.b1.');
});

test('messages wait for a listener, and come before the close', async () => {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(1);
  port2.close();
  await turn();
  assert.strictEqual(port1.hasRef(), false);
  const log = [];
  port1.on('message', (data) => log.push(data));
  assert.strictEqual(port1.hasRef(), true);
  await once(port1, 'close');
  assert.deepStrictEqual(log, [1]);
});

test('a transferred port takes its waiting messages along', async () => {
  const [carrier, moved] = [new MessageChannel(), new MessageChannel()];
  moved.port2.postMessage('early');
  carrier.port1.postMessage(moved.port1, [moved.port1]);
  const [port] = await once(carrier.port2, 'message');
  assert.deepStrictEqual(await once(port, 'message'), ['early']);
});

test('a broadcast reaches the other channels of its name', async () => {
  const channels = ['a', 'a', 'b'].map((name) => new BroadcastChannel(name));
  const heard = [];
  channels.forEach((channel, i) => (channel.onmessage = ({ data }) => heard.push([i, data])));
  channels[0].postMessage('hello');
  await turn();
  for (const channel of channels) channel.close();
  assert.deepStrictEqual(heard, [[1, 'hello']]);
});

test('a transferred signal follows the original', async () => {
  const controller = require('util').transferableAbortController();
  const copy = structuredClone(controller.signal, { transfer: [controller.signal] });
  const alive = setInterval(() => {}, 1000);
  controller.abort('why');
  await new Promise((resolve) => copy.addEventListener('abort', resolve));
  clearInterval(alive);
  assert.strictEqual(copy.reason, 'why');
});

test('process.env is cloned as a plain object', () => {
  process.env.CLONED = 'before';
  const copy = structuredClone(process.env);
  delete process.env.CLONED;
  assert.strictEqual(copy.CLONED, 'before');
  assert.strictEqual(require('util').types.isProxy(process.env), false);
});

test('a port that posts to itself hears 1,000 messages in a turn', async () => {
  for (const when of [(post) => post(), queueMicrotask]) {
    const { port1, port2 } = new MessageChannel();
    let heard = 0;
    port2.on('message', () => ++heard < 1500 && when(() => port1.postMessage(0)));
    port1.postMessage(0);
    const counts = [];
    while (heard < 1500) counts.push(await new Promise((go) => setImmediate(() => go(heard))));
    port2.close();
    assert.deepStrictEqual(counts.filter(Boolean), [1000, 1500]);
  }
});

test('a signal that was aborted before its transfer arrives so', () => {
  const signal = require('util').transferableAbortSignal(AbortSignal.abort('early'));
  const copy = structuredClone(signal, { transfer: [signal] });
  assert.deepStrictEqual([copy.aborted, copy.reason], [true, 'early']);
});
