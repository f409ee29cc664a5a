'use strict';
const assert = require('assert');
const { EventEmitter, on, once, errorMonitor } = require('events');
const { test } = require('../harness');

test('an emit calls the listeners that it began with', () => {
  const emitter = new EventEmitter();
  const seen = [];
  const second = () => seen.push('second');
  emitter.on('x', second).prependOnceListener('x', () => {
    seen.push('first');
    emitter.off('x', second).on('x', () => seen.push('third'));
  });
  emitter.emit('x');
  emitter.emit('x');
  assert.deepStrictEqual(seen, ['first', 'second', 'third']);
});

test('an error with no listener is thrown, after the monitor sees it', () => {
  const seen = [];
  const emitter = new EventEmitter().on(errorMonitor, (error) => seen.push(error));
  assert.throws(() => emitter.emit('error', 'plain'), { code: 'ERR_UNHANDLED_ERROR' });
  assert.deepStrictEqual(seen, ['plain']);
});

test('a rejected listener becomes an error event when asked', async () => {
  const emitter = new EventEmitter({ captureRejections: true });
  emitter.on('x', () => Promise.reject('late')).emit('x');
  assert.deepStrictEqual(await once(emitter, 'error'), ['late']);
});

test('on() gives what was queued before an error, and leaves no listener', async () => {
  const emitter = new EventEmitter();
  const events = on(emitter, 'x');
  emitter.emit('x', 1, 2);
  emitter.emit('error', new RangeError());
  assert.deepStrictEqual((await events.next()).value, [1, 2]);
  await assert.rejects(events.next(), RangeError);
  assert.deepStrictEqual(emitter.eventNames(), []);
});

test('a diagnostics channel keeps its subscribers while others come and go', () => {
  const channels = require('diagnostics_channel');
  const heard = [];
  channels.subscribe('kept', (message) => heard.push(message));
  for (let i = 0; i < 300; i++) channels.channel(`passing ${i}`);
  channels.channel('kept').publish('still here');
  assert.deepStrictEqual(heard, ['still here']);
});
