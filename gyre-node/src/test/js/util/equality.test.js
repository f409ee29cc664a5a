'use strict';
const assert = require('assert');
const { createSecretKey } = require('crypto');
const { SocketAddress } = require('net');
const { isDeepStrictEqual: same } = require('util');
const { test } = require('../harness');

const listener = () => {};

function listening(type) {
  const target = new EventTarget();
  target.addEventListener(type, listener);
  return target;
}

function holding(byte) {
  const decoder = new TextDecoder();
  decoder.decode(Uint8Array.of(byte), { stream: true });
  return decoder;
}

const KINDS = {
  'events by type': [(type) => new Event(type), 'open', 'close'],
  'events of a subclass': [(type) => new MessageEvent(type), 'a', 'b'],
  'custom events by detail': [(n) => new CustomEvent('a', { detail: { n } }), 1, 2],
  'targets by listeners': [listening, 'a', 'b'],
  'signals by reason': [(reason) => AbortSignal.abort(reason), 'a', 'b'],
  'decoders by encoding': [(label) => new TextDecoder(label), 'utf-8', 'gbk'],
  'decoders by options': [(fatal) => new TextDecoder('utf-8', { fatal }), true, false],
  'decoders by what they hold': [holding, 0xe2, 0xe3],
  'files by name': [(name) => new File(['x'], name, { lastModified: 1 }), 'a', 'b'],
  'addresses by port': [(port) => new SocketAddress({ port }), 1, 2],
  'marks by name': [(name) => new PerformanceMark(name, { startTime: 1 }), 'a', 'b'],
  'keys by their bytes': [(text) => createSecretKey(text, 'utf8'), 'a', 'b'],
};

for (const [name, [make, one, other]] of Object.entries(KINDS)) {
  test(`tells ${name}`, () => {
    assert.deepStrictEqual([make(one)], [make(one)]);
    assert.notDeepStrictEqual([make(one)], [make(other)]);
    assert.throws(() => assert.partialDeepStrictEqual(make(one), make(other)), {
      code: 'ERR_ASSERTION',
    });
  });
}

test('a loose comparison skips hidden state', () => {
  assert.deepEqual(new Event('a'), new Event('b'));
  assert.deepEqual(new ReadableStream(), new ReadableStream());
});

test('ports, timers and web streams equal only themselves', () => {
  const makers = [() => new MessageChannel().port1, () => setImmediate(listener)];
  for (const make of [...makers, () => new ReadableStream(), () => new WritableStream()]) {
    const one = make();
    assert.strictEqual(same([one], [one]), true);
    assert.strictEqual(same(one, make()), false);
  }
});

test('an object that only borrows a prototype can be compared', () => {
  const borrowed = () => Object.create(Event.prototype);
  assert.strictEqual(same(borrowed(), borrowed()), true);
  assert.strictEqual(same(borrowed(), new Event('a')), false);
});

/** Returns the first of a chain of objects, whose last points back at the one at `back`. */
function lasso(length, back) {
  const nodes = Array.from({ length }, () => ({}));
  nodes.forEach((node, i) => (node.next = nodes[i + 1] ?? nodes[back]));
  return nodes[0];
}

test('cycles are equal if they close at the same step', () => {
  assert.strictEqual(same(lasso(3, 1), lasso(3, 1)), true);
  assert.strictEqual(same(lasso(1, 0), lasso(2, 0)), false);
  assert.strictEqual(same(lasso(2, 0), lasso(3, 0)), false);
  assert.strictEqual(same(lasso(4, 0), lasso(4, 2)), true);
});

test('a cycle may pass from one side to the other', () => {
  const [a, b] = [{}, {}];
  a.next = b;
  b.next = a;
  assert.strictEqual(same(a, b), true);
  assert.strictEqual(same({ ...a, n: 1 }, { ...b, n: 2 }), false);
});

test('CallTracker counts calls', () => {
  process.noDeprecation = true;
  const tracker = new assert.CallTracker();
  const add = tracker.calls((a, b) => a + b, 2);
  assert.strictEqual(add(1, 2), 3);
  assert.deepStrictEqual(tracker.getCalls(add), [{ thisArg: undefined, arguments: [1, 2] }]);
  assert.throws(() => tracker.verify(), /executed 2 time\(s\) but was executed 1 time/);
  add();
  tracker.verify();
  tracker.reset();
  assert.strictEqual(tracker.report()[0].actual, 0);
});

test('maps, sets and dates in the same order still differ by any part', () => {
  const make = (key = 'a', item = 1, time = 0) => new Map([[key, new Set([item, new Date(time)])]]);
  const { isDeepStrictEqual } = require('util');
  assert.ok(isDeepStrictEqual(make(), structuredClone(make())));
  const marked = Object.assign(make(), { extra: 1 });
  const others = [
    make('b'),
    make('a', 2),
    make('a', 1, 1),
    make().set(1, 1),
    marked,
    new Set(['a']),
  ];
  for (const other of others) assert.ok(!isDeepStrictEqual(make(), other));
});
