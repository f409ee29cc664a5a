'use strict';
const assert = require('assert');
const diagnostics = require('diagnostics_channel');
const { Writable } = require('stream');
const { test } = require('../harness');

test('the console publishes its arguments before it prints them', () => {
  const seen = [];
  const own = new console.Console(
    new Writable({ write: (chunk, _, done) => done(void seen.push(`${chunk}`)) }),
  );
  const subscriber = (args) => seen.push([...args]);
  diagnostics.subscribe('console.warn', subscriber);
  own.warn('a', 1);
  own.log('b');
  diagnostics.unsubscribe('console.warn', subscriber);
  own.warn('c');
  assert.deepStrictEqual(seen, [['a', 1], 'a 1\n', 'b\n', 'c\n']);
});

async function stagesOf(name, work) {
  const seen = [];
  const subscribers = {};
  for (const stage of ['start', 'end', 'asyncEnd', 'error']) {
    subscribers[stage] = ({ id, url }) => seen.push(`${stage} ${id ?? url}`);
  }
  diagnostics.tracingChannel(name).subscribe(subscribers);
  await work();
  diagnostics.tracingChannel(name).unsubscribe(subscribers);
  return seen.join();
}

test('require() is traced', async () => {
  const seen = await stagesOf('module.require', () => {
    require('path');
    assert.throws(() => require('./none'));
  });
  assert.strictEqual(seen, 'start path,end path,start ./none,error ./none,end ./none');
});

test('import() is traced', async () => {
  const seen = await stagesOf('module.import', () => import('path'));
  assert.strictEqual(seen, 'start path,end path,asyncEnd path');
});
