'use strict';

const assert = require('assert');
const { AsyncResource, executionAsyncId } = require('async_hooks');
const { test } = require('../harness');

const ofMainScript = executionAsyncId();

test('each callback has an id of its own', async () => {
  const ids = await Promise.all(
    [setTimeout, setImmediate, process.nextTick].map(
      (schedule) =>
        new Promise((resolve) => schedule(() => resolve([executionAsyncId(), executionAsyncId()]))),
    ),
  );
  assert.strictEqual(ofMainScript, 1);
  for (const [first, again] of ids) assert.strictEqual(first, again);
  assert.strictEqual(new Set([1, ...ids.flat()]).size, 4);
});

test('a resource is triggered by the callback that made it', () => {
  const outer = executionAsyncId();
  const resource = new AsyncResource('job');
  assert.strictEqual(resource.triggerAsyncId(), outer);
  assert.strictEqual(resource.runInAsyncScope(executionAsyncId), resource.asyncId());
  assert.strictEqual(executionAsyncId(), outer);
});
