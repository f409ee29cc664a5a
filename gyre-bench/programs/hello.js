'use strict';
const { createServer } = require('http');
const { serve } = require('./talk');

serve(
  createServer((request, response) => {
    response.setHeader('Content-Type', 'text/plain');
    response.end('Hello, world\n');
  }),
);
