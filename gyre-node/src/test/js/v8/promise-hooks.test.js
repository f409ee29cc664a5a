'use strict';
// own engine
const assert = require('assert');
const { promiseHooks } = require('v8');
const { test } = require('../harness');

test('hooks hear each step of a promise, until they are stopped', async () => {
  const steps = [];
  const hear = (step) => (promise, parent) => void steps.push([step, promise, parent]);
  const names = ['init', 'settled', 'before', 'after'];
  const stop = promiseHooks.createHook(Object.fromEntries(names.map((name) => [name, hear(name)])));
  const first = Promise.resolve();
  const second = first.then(() => {});
  await new Promise(setImmediate);
  stop();
  const third = second.then();
  const stepsOf = (promise) => steps.filter((step) => step[1] === promise);
  assert.deepStrictEqual(
    stepsOf(second).map(([step]) => step),
    ['init', 'before', 'settled', 'after'],
  );
  assert.strictEqual(stepsOf(second)[0][2], first);
  assert.deepStrictEqual(stepsOf(third), []);
});
