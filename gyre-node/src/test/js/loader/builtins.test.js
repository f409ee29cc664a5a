'use strict';

const assert = require('assert');
const { builtinModules } = require('module');
const { test } = require('../harness');
const { plant } = require('./tree');

test('every built-in name loads, by require() and by import()', async () => {
  assert.strictEqual(builtinModules.length, 72);
  for (const name of builtinModules) {
    assert.strictEqual((await import(name)).default, require(name), name);
  }
});

test('the facts that packages check as they load are true', () => {
  assert.strictEqual(require('worker_threads').isMainThread, true);
  assert.strictEqual(require('cluster').isPrimary, true);
  assert.strictEqual(require('sys'), require('util'));
  assert.strictEqual(new (require('https').Agent)({ keepAlive: true }).defaultPort, 443);
});

if (process.title === 'gyre') {
  test('what is not built says so when it is called', () => {
    class Sandbox extends require('vm').Script {}
    const calls = {
      'child_process.spawn': () => require('child_process').spawn('true'),
      'vm.Script': () => new Sandbox(),
      'vm.runInNewContext': () => require('vm').runInNewContext('1'),
      'tls.TLSSocket': () => new (require('tls').TLSSocket)(new (require('net').Socket)()),
      'typed.ts': () => plant({ 'typed.ts': 'let n: number;' }).require('./typed.ts'),
      'addon.node': () => plant({ 'addon.node': '' }).require('./addon'),
    };
    for (const [name, call] of Object.entries(calls)) {
      assert.throws(call, { code: 'ERR_GYRE_UNSUPPORTED', message: new RegExp(name) });
    }
  });
}
