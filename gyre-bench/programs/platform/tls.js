'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const path = require('node:path');
const tls = require('node:tls');

const { issue } = require(path.join(__dirname, '../../../gyre-node/src/test/js/tls/certificates'));

const { key, cert } = issue('localhost', null, { names: ['127.0.0.1'] });
const secureContext = tls.createSecureContext({ ca: cert });
const piece = Buffer.alloc(64 * 1024);

/** Answers with the number of bytes that it was sent. */
const server = tls.createServer({ key, cert, allowHalfOpen: true }, (socket) =>
  socket.resume().on('end', () => socket.end(String(socket.bytesRead))),
);

/** @param {number} pieces */
async function send(pieces) {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const socket = tls.connect({ host: '127.0.0.1', port, secureContext });
  await once(socket.setNoDelay(), 'secureConnect');
  for (let i = 0; i < pieces; i++) if (!socket.write(piece)) await once(socket, 'drain');
  const [count] = await once(socket.end(), 'data');
  assert.strictEqual(Number(count), pieces * piece.length);
}

module.exports = {
  setUp: () => once(server.listen(0, '127.0.0.1'), 'listening'),
  tearDown: () => once(server.close(), 'close'),
  'a TLS handshake': () => send(0),
  '16 MiB through TLS': () => send(256),
};
