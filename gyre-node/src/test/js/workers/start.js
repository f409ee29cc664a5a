'use strict';
const { Worker } = require('worker_threads');

/** Starts a worker that calls `body` with the exports of worker_threads. */
const start = (body, options) =>
  new Worker(`(${body})(require('worker_threads'))`, { ...options, eval: true });

/** Resolves with all of a worker's events, once it has exited. */
const eventsOf = (worker) =>
  new Promise((resolve) => {
    const events = [];
    worker.on('online', () => events.push('online'));
    for (const name of ['message', 'error']) worker.on(name, (value) => events.push(value));
    worker.on('exit', (code) => resolve([...events, code]));
  });

module.exports = { eventsOf, start };
