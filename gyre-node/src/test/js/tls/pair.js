'use strict';

const { once } = require('events');
const tls = require('tls');

/** Connects a client to a server of its own, and closes both once `use` is done with them. */
async function withPair(serverOptions, clientOptions, use = () => {}) {
  const server = tls.createServer(serverOptions).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const served = new Promise((resolve) => {
    server.on('secureConnection', (socket) => resolve(socket.on('error', () => {})));
    server.on('tlsClientError', resolve);
  });
  const client = tls.connect({ host: '127.0.0.1', port: server.address().port, ...clientOptions });
  const failure = await new Promise((resolve) =>
    client.on('secureConnect', resolve).on('error', resolve),
  );
  const peer = await served;
  try {
    return await use({ client, failure, peer, server });
  } finally {
    client.destroy();
    peer.destroy?.();
    await once(server.close(), 'close');
  }
}

module.exports = { withPair };
