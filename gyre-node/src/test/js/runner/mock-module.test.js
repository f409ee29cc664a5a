'use strict';
// Node needs --experimental-test-module-mocks.

const assert = require('assert');
const { mock } = require('node:test');
const { test } = require('../harness');

test('a mock of CommonJS serves require and import, until it is restored', async () => {
  const context = mock.module('./fixtures/tax.js', { namedExports: { tax: () => 0 } });
  assert.strictEqual(require('./fixtures/tax').tax(), 0);
  assert.notStrictEqual(require('./fixtures/tax'), require('./fixtures/tax'));
  assert.strictEqual((await import('./fixtures/tax.js')).default.tax(), 0);
  assert.throws(() => mock.module('./fixtures/tax.js'), { code: 'ERR_INVALID_STATE' });
  context.restore();
  assert.strictEqual(require('./fixtures/tax').tax(), 20);
});

test('a mock of an ES module keeps its default apart from its names', async () => {
  const namedExports = { greet: () => 'hi' };
  mock.module('./fixtures/greet.mjs', { cache: true, defaultExport: 7, namedExports });
  const mocked = await import('./fixtures/greet.mjs');
  assert.deepStrictEqual([mocked.default, mocked.greet()], [7, 'hi']);
  assert.strictEqual(await import('./fixtures/greet.mjs'), mocked);
  mock.reset();
  assert.strictEqual((await import('./fixtures/greet.mjs')).greet(), 'hello');
});

test('a built-in is mocked under both of its names', () => {
  mock.module('node:readline', { namedExports: { ask: () => 42 } });
  assert.deepStrictEqual([require('readline').ask(), require('node:readline').ask()], [42, 42]);
  mock.reset();
  assert.strictEqual(require('readline').ask, undefined);
});
