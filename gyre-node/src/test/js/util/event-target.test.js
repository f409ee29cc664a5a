'use strict';
const assert = require('assert');
const { aborted } = require('util');
const { test } = require('../harness');

test('listeners run in order, once each, and a dispatch sees changes to the rest', () => {
  const target = new EventTarget();
  const log = [];
  const second = () => log.push('second');
  const third = () => log.push('third');
  const first = () => {
    log.push('first');
    target.removeEventListener('x', third);
    target.addEventListener('x', () => log.push('late'));
  };
  target.addEventListener('x', first, { once: true });
  for (const listener of [second, second, third]) target.addEventListener('x', listener);
  target.dispatchEvent(new Event('x'));
  target.dispatchEvent(new Event('x'));
  assert.deepStrictEqual(log, ['first', 'second', 'late', 'second', 'late']);
});

test('only an active listener cancels a cancelable event', () => {
  const outcome = (cancelable, passive) => {
    const target = new EventTarget();
    target.addEventListener('x', { handleEvent: (event) => event.preventDefault() }, { passive });
    return target.dispatchEvent(new CustomEvent('x', { cancelable }));
  };
  assert.deepStrictEqual(
    [outcome(true, false), outcome(true, true), outcome(false, false)],
    [false, true, true],
  );
});

test('a throwing listener does not stop the others, and is reported as uncaught', async () => {
  const target = new EventTarget();
  let reached = false;
  target.addEventListener('x', () => assert.fail('thrown'));
  target.addEventListener('x', () => (reached = true));
  target.dispatchEvent(new Event('x'));
  assert.ok(reached);
  const error = await new Promise((resolve) => process.once('uncaughtException', resolve));
  assert.strictEqual(error.message, 'thrown');
});

test('a signal removes a listener', () => {
  const [target, controller] = [new EventTarget(), new AbortController()];
  let calls = 0;
  target.addEventListener('x', () => calls++, { signal: controller.signal });
  target.dispatchEvent(new Event('x'));
  controller.abort();
  target.dispatchEvent(new Event('x'));
  assert.strictEqual(calls, 1);
  assert.throws(() => controller.signal.throwIfAborted(), { name: 'AbortError', code: 20 });
});

test('AbortSignal.any aborts every follower before the first listener runs', () => {
  const controller = new AbortController();
  const inner = AbortSignal.any([controller.signal]);
  const outer = AbortSignal.any([inner, new AbortController().signal]);
  const log = [];
  outer.onabort = () => log.push('outer');
  controller.signal.onabort = () => log.push(outer.reason);
  controller.abort('why');
  assert.deepStrictEqual(log, ['why', 'outer']);
});

test('AbortSignal.timeout gives a TimeoutError', async () => {
  const signal = AbortSignal.timeout(5);
  const keepAlive = setTimeout(() => {}, 1000);
  await aborted(signal, keepAlive);
  clearTimeout(keepAlive);
  assert.ok(signal.reason instanceof DOMException);
  assert.match(signal.reason.stack, /^TimeoutError: The operation was aborted due to timeout/);
});

test('a getter refuses all but an instance of its own class', () => {
  const { get } = Object.getOwnPropertyDescriptor(AbortSignal.prototype, 'aborted');
  assert.strictEqual(get.call(Object.freeze(AbortSignal.abort())), true);
  for (const other of [undefined, 'text', {}, new EventTarget()]) {
    assert.throws(() => get.call(other), { name: 'TypeError', code: 'ERR_INVALID_THIS' });
  }
});
