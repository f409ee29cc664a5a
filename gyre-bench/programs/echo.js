'use strict';
const { createServer } = require('net');
const { serve } = require('./talk');

serve(
  createServer((socket) => {
    socket.on('data', (bytes) => socket.write(bytes));
    // The client resets its connections when it has finished.
    socket.on('error', () => {});
  }),
);
