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
    class Session extends require('inspector').Session {}
    const calls = {
      'dgram.createSocket': () => require('dgram').createSocket('udp4'),
      'http2.connect': () => require('http2').connect('http://localhost'),
      'inspector.Session': () => new Session(),
      'repl.start': () => require('repl').start(),
      'addon.node': () => plant({ 'addon.node': '' }).require('./addon'),
    };
    for (const [name, call] of Object.entries(calls)) {
      assert.throws(call, { code: 'ERR_GYRE_UNSUPPORTED', message: new RegExp(name) });
    }
  });
}
