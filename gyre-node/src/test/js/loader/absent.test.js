'use strict';
const assert = require('assert');
const dns = require('dns');
const { promisify } = require('util');
const { test } = require('../harness');

test('a member that is not there can be imported', async () => {
  const source = "export { resolveMx } from 'node:dns'";
  const { resolveMx } = await import(`data:text/javascript,${source}`);
  assert.strictEqual(resolveMx, dns.resolveMx);
});

test('a module that is not built can be copied', () => {
  assert.strictEqual({ ...require('http2') }.connect, require('http2').connect);
});

test('promisify puts off the failure for such a member, and for nothing else', async () => {
  const resolveMx = promisify(dns.resolveMx);
  if (!dns.resolveMx)
    await assert.rejects(resolveMx('a'), /dns.resolveMx is not supported by Gyre/);
  assert.throws(() => promisify(dns.misspelt), { code: 'ERR_INVALID_ARG_TYPE' });
});
