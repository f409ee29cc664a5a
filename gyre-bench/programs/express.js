'use strict';
const { createServer } = require('http');
const express = require('express');
const { serve } = require('./talk');

const app = express();
app.get('/users/:id', ({ params: { id }, query: { role } }, response) => {
  response.json({ id: Number(id), name: `User ${id}`, role, groups: ['staff', 'users'] });
});
serve(createServer(app));
