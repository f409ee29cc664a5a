'use strict';

const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');

/** Runs `use` with the server's URL, and then closes the server and its connections. */
async function using(server, use) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${server.address().port}`, sockets, server);
  } finally {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
}

exports.serve = (listener, use) => using(http.createServer(listener), use);

/** Answers the first request with these pieces, each in a turn of the loop, and ends. */
exports.reply = (pieces, use) =>
  using(
    net.createServer({ noDelay: true }, async (socket) => {
      await once(socket, 'data');
      for (const piece of pieces) {
        socket.write(piece, 'latin1');
        await new Promise(setImmediate);
      }
      socket.end();
    }),
    use,
  );
