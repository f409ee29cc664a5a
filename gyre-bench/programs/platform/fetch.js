'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');

const large = Buffer.alloc(2 ** 24, 'x');
const server = http.createServer((req, res) => {
  req.resume().on('end', () => res.end(req.url === '/large' ? large : '{"ok":true}'));
});
let url = '';

/** @param {RequestInit} [init] */
const expectOk = async (init) =>
  assert.deepStrictEqual(await (await fetch(url, init)).json(), { ok: true });

module.exports = {
  async setUp() {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${Object(server.address()).port}`;
  },
  tearDown: () => server.close().closeAllConnections(),
  'a fetch of JSON': () => expectOk(),
  'a fetch that reads 16 MB': async () => {
    let length = 0;
    for await (const chunk of (await fetch(`${url}/large`)).body ?? []) length += chunk.length;
    assert.strictEqual(length, large.length);
  },
  'a fetch that sends 16 MB': () => expectOk({ method: 'PUT', body: large }),
};
