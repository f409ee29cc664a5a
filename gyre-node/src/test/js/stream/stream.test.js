'use strict';

const assert = require('assert');
const { AsyncLocalStorage } = require('async_hooks');
const { once } = require('events');
const stream = require('stream');
const { finished, pipeline } = require('stream/promises');
const { test } = require('../harness');

const { Duplex, PassThrough, Readable, Writable } = stream;
const sink = (options) => new Writable({ write: (chunk, encoding, done) => done(), ...options });

/** Counts the ticks until an event. */
function ticksUntil(emitter, event) {
  return new Promise((resolve) => {
    let ticks = 0;
    const count = () => ++ticks < 20 && process.nextTick(count);
    process.nextTick(count);
    emitter.once(event, () => resolve(ticks));
  });
}

test('byte streams buffer 64 KiB', () => {
  assert.strictEqual(new PassThrough().readableHighWaterMark, 65536);
});

test('a write that finishes at once causes no back-pressure', () => {
  assert.strictEqual(sink({ highWaterMark: 1 }).write('abc'), true);
});

test('finish takes as many ticks as in Node', async () => {
  const ticks = [];
  for (const options of [{}, { objectMode: true }, { construct: (done) => done() }]) {
    await new Promise(setImmediate);
    const writable = sink(options);
    const counted = ticksUntil(writable, 'finish');
    writable.end('a');
    ticks.push(await counted);
  }
  assert.deepStrictEqual(ticks, [1, 2, 1]);
});

test('callbacks get null for success', async () => {
  const writable = sink();
  const results = [];
  writable.write(new Uint16Array(1), (error) => results.push(error));
  writable.end((error) => results.push(error));
  await finished(writable);
  assert.deepStrictEqual(results, [null, null]);
});

test('destroying a duplex fails its buffered writes', async () => {
  const duplex = new PassThrough();
  duplex.cork();
  const failed = new Promise((resolve) => duplex.write('a', resolve));
  duplex.destroy();
  assert.strictEqual((await failed).code, 'ERR_STREAM_DESTROYED');
});

test('a write that throws fails the destination of a pipe', async () => {
  const [error] = await once(Readable.from([{}]).pipe(sink()), 'error');
  assert.strictEqual(error.code, 'ERR_INVALID_ARG_TYPE');
});

test('a pipeline refuses a closed stream, and tells why it was aborted', async () => {
  const closed = pipeline(new PassThrough(), sink().destroy());
  await assert.rejects(closed, { code: 'ERR_STREAM_UNABLE_TO_PIPE' });
  const aborted = pipeline(new PassThrough(), sink(), { signal: AbortSignal.abort('why') });
  await assert.rejects(aborted, { name: 'AbortError', cause: 'why' });
});

test('operators and compose', async () => {
  async function* double(source) {
    for await (const each of source) yield each * 2;
  }
  const odd = Readable.from([1, 2, 3]).filter((each) => each % 2);
  assert.deepStrictEqual(await odd.compose(double).toArray(), [2, 6]);
});

test('a duplex pair carries both ways', async () => {
  const [near, far] = stream.duplexPair();
  far.pipe(far);
  near.end('echo');
  assert.strictEqual((await near.toArray()).join(''), 'echo');
});

test('disposing of a stream destroys it', async () => {
  for (const each of [sink(), new Readable(), new Duplex()]) {
    await each[Symbol.asyncDispose]();
    assert.strictEqual(each.errored.name, 'AbortError');
  }
});

test('finished calls back in the context of its caller', async () => {
  const storage = new AsyncLocalStorage();
  const writable = sink();
  const seen = new Promise((resolve) =>
    storage.run('mine', () => stream.finished(writable, () => resolve(storage.getStore()))),
  );
  writable.end();
  assert.strictEqual(await seen, 'mine');
});

test('readableBuffer is an array of the chunks', () => {
  const stream = new Readable({ objectMode: true, read() {} });
  stream.push(1);
  stream.push(2);
  assert.deepStrictEqual(stream.readableBuffer, [1, 2]);
});

test('operators declare their parameters', () => {
  const { take, map, reduce } = require('stream').Readable.prototype;
  assert.deepStrictEqual([take.length, map.length, reduce.length], [1, 2, 3]);
});

test('finished() knows both kinds of outgoing HTTP message, also once they have closed', async () => {
  const http = require('http');
  const server = http.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
  request.on('response', (response) => response.resume());
  const [, response] = await once(server, 'request');
  const closedWhenTold = [request, response].map((each) => finished(each).then(() => each.closed));
  response.end('done');
  assert.deepStrictEqual(await Promise.all(closedWhenTold), [true, true]);
  await Promise.all([finished(request), finished(response)]);
  server.close();
});

test('a pipeline leaves no listener on the stream of its last function', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const last = stream.pipeline(Readable.from(['a']), (source) => source, resolve);
  assert.ifError(await promise);
  assert.strictEqual(last.listenerCount('error'), 0);
});
