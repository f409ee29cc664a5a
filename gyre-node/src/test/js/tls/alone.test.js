'use strict';

const assert = require('assert');
const { test } = require('../harness');

test('https needs no other module to be loaded first', () => {
  const server = require('https').createServer({ requestTimeout: 5 });
  assert.strictEqual(server.requestTimeout, 5);
  assert.ok(server instanceof require('tls').Server);
});
