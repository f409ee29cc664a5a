// Starts a server, asks it three things and ends.
'use strict';
const { createServer } = require('http');
const express = require('express');

const app = express();
app.get('/users/:id', ({ params }, response) => response.json(params));
const server = createServer(app).listen(0, '127.0.0.1', async () => {
  const { port } = /** @type {import('net').AddressInfo} */ (server.address());
  for (const path of ['/users/1', '/users/2', '/absent']) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`);
    console.log(response.status, (await response.text()).length);
  }
  server.close();
});
