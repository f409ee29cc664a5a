'use strict';

const assert = require('assert');
const http = require('http');
const { test } = require('../harness');
const { exchange, serving } = require('../net/helpers');

const asBytes = (text) => Buffer.from(text).toString('latin1');

/** Returns the bytes that a header's value went out as. */
async function sent(name, value, finish) {
  const server = http.createServer((req, res) => finish(res.setHeader(name, value)));
  const request = 'GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n';
  const reply = await serving(server, (address) => exchange(address, request));
  return new RegExp(`${name}: (.*)\r\n`).exec(reply)[1];
}

test('a head is UTF-8 when such text follows it directly', async () => {
  assert.strictEqual(await sent('x', 'é', (res) => res.end('a')), asBytes('é'));
  assert.strictEqual(await sent('x', 'é', (res) => res.end(res.flushHeaders())), asBytes('é'));
});

test('a head is Latin-1 before bytes, a chunk or nothing', async () => {
  assert.strictEqual(await sent('x', 'é', (res) => res.end(Buffer.from('a'))), 'é');
  assert.strictEqual(await sent('x', 'é', (res) => res.write('a') && res.end()), 'é');
  assert.strictEqual(await sent('x', 'é', (res) => res.end()), 'é');
});

test('a file name that is given as bytes is not encoded twice', async () => {
  for (const name of ['é', '日本', '\u010d\u010a'].map(asBytes)) {
    assert.strictEqual(await sent('content-disposition', name, (res) => res.end('a')), name);
  }
});
