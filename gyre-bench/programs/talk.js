// How a program talks to the harness: a line in, a line of JSON out.
'use strict';

/** @param {object} facts */
const tell = (facts) => console.log(JSON.stringify(facts));

/**
 * The harness waits for each answer, so a chunk holds one short line.
 * @param {(question: string) => object} reply
 */
function answer(reply) {
  process.stdin.on('data', (line) => tell(reply(String(line).trim())));
  process.stdin.on('end', () => process.exit());
}

/**
 * Listens on loopback, tells the port, and answers with the number of open connections.
 * @param {import('net').Server} server
 */
function serve(server) {
  let open = 0;
  server.on('connection', (socket) => {
    open++;
    socket.on('close', () => open--);
  });
  server.listen(0, '127.0.0.1', () => {
    answer(() => ({ open }));
    tell({ port: /** @type {import('net').AddressInfo} */ (server.address()).port });
  });
}

module.exports = { answer, serve, tell };
