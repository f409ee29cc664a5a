'use strict';
// Serves work.js as JSON over HTTP, and prints its port. It ends with its standard input.
const { createServer } = require('node:http');
const { greet, wrap } = require('./work');

const server = createServer((request, response) => {
  /** @type {Buffer[]} */
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    const work = request.url === '/greet' ? greet : wrap;
    response.end(JSON.stringify(work(JSON.parse(Buffer.concat(chunks).toString()))));
  });
});
server.keepAliveTimeout = 0;
server.listen(0, '127.0.0.1', () => console.log(`${Object(server.address()).port}`));
process.stdin.on('end', () => process.exit()).resume();
