'use strict';
const { createServer } = require('http');
const Koa = require('koa');
const { serve } = require('./talk');

const app = new Koa();
app.use(async (context, next) => {
  await next();
  context.set('X-Served-By', 'bench');
});
app.use((context) => {
  const id = Number(context.path.slice('/users/'.length));
  context.body = { id, name: `User ${id}`, role: context.query.role, groups: ['staff', 'users'] };
});
serve(createServer(app.callback()));
