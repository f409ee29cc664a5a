'use strict';

const { once } = require('events');
const net = require('net');

const host = '127.0.0.1';

/** Runs `body` with a listening server's address, and closes the server afterwards. */
exports.serving = async (server, body) => {
  await once(server.listen(0, host), 'listening');
  try {
    return await body({ host, port: server.address().port });
  } finally {
    server.close();
    server.closeAllConnections?.();
  }
};

/** Sends raw text, and returns all that comes back before the server closes. */
exports.exchange = (address, text) =>
  new Promise((resolve) => {
    let reply = '';
    const socket = net.connect(address).setEncoding('latin1');
    socket.on('data', (part) => (reply += part)).on('error', () => {});
    socket.on('close', () => resolve(reply)).write(text, 'latin1');
  });

/** Notes the named events of an emitter in `log`, and resolves on 'close'. */
exports.logged = (emitter, names, log) => {
  for (const name of names) {
    emitter.on(name, (value) => log.push(value?.code ? `${name} ${value.code}` : name));
  }
  return new Promise((resolve) => emitter.on('close', () => resolve(log)));
};
