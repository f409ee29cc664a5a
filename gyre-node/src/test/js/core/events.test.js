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

test('changes during an emit, and during one inside it, wait for the next', () => {
  const emitter = new EventEmitter();
  let seen = '';
  const [b, c, d, e] = [...'bcde'].map((letter) => () => (seen += letter));
  emitter.once('x', () => {
    emitter.on('x', d).prependListener('x', e).off('x', b);
    seen += '(';
    emitter.emit('x');
    seen += ')';
  });
  emitter.on('x', b).on('x', c).emit('x');
  assert.strictEqual(seen, '(ecd)bc');

  seen = '';
  emitter.on('y', () => emitter.on('y', c)).on('y', b);
  emitter.emit('y');
  assert.strictEqual(seen, 'b');
});

test('the fields that packages read follow each change', () => {
  const emitter = new EventEmitter().setMaxListeners(3);
  const [a, b] = [() => {}, () => {}];
  const fields = () => [{ ...emitter._events }, emitter._eventsCount, emitter._maxListeners];
  emitter.on('x', a).on('x', b).once('y', a);
  assert.strictEqual(emitter._events.y.listener, a);
  emitter.off('y', a);
  assert.deepStrictEqual([[...emitter._events.x], emitter._eventsCount], [[a, b], 1]);
  emitter.off('x', a).off('x', a);
  assert.deepStrictEqual(fields(), [{ x: b }, 1, 3]);
  emitter.removeAllListeners('x').removeAllListeners('x');
  assert.deepStrictEqual(fields(), [{}, 0, 3]);
});

test('a leak is warned of once, however its listeners come and go', async () => {
  const emitter = new EventEmitter().setMaxListeners(2);
  const counts = [];
  process.on('warning', (warning) => warning.emitter === emitter && counts.push(warning.count));
  const f = () => {};
  emitter.on('x', f).on('x', f).on('x', f).prependListener('x', f).off('x', f).on('x', f);
  await new Promise(setImmediate);
  assert.deepStrictEqual(counts, [3]);
});

test('an emitter may be made by a call, by a mixin or from another', () => {
  function Old() {
    EventEmitter.call(this);
  }
  Old.prototype = new EventEmitter().on('x', assert.fail);
  const mixed = Object.assign(() => {}, EventEmitter.prototype);
  for (const emitter of [new Old(), mixed, Object.create(EventEmitter.prototype)]) {
    const seen = [];
    assert.strictEqual(emitter.emit('x'), false);
    emitter.once('x', function (value) {
      seen.push(this, value);
    });
    assert.deepStrictEqual([emitter.emit('x', 1), emitter.emit('x', 2)], [true, false]);
    assert.deepStrictEqual(seen, [emitter, 1]);
  }
});

test('a replaced init hears of each emitter', () => {
  const { init } = EventEmitter;
  const made = [];
  EventEmitter.init = function () {
    made.push(this);
  };
  const emitter = new EventEmitter();
  EventEmitter.init = init;
  assert.strictEqual(made[0], emitter);
});
