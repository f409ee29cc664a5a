'use strict';
const { once } = require('events');
const v8 = require('v8');
const { Worker } = require('worker_threads');

const ECHO = `const { parentPort } = require('worker_threads');
parentPort.on('message', (message) => parentPort.postMessage(message));`;

const small = { id: 1, name: 'task', tags: ['a', 'b'] };
const large = Array.from({ length: 10_000 }, (_, id) => ({ ...small, id }));
/** @type {import('node:worker_threads').Worker} */
let echo;

/** @param {unknown} message */
function roundTrip(message) {
  echo.postMessage(message);
  return once(echo, 'message');
}

module.exports = {
  setUp: () => once((echo = new Worker(ECHO, { eval: true })), 'online'),
  tearDown: () => echo.terminate(),
  "a worker's start and exit": () => once(new Worker('', { eval: true }), 'exit'),
  'a small message and its answer': () => roundTrip(small),
  '10,000 objects and their answer': () => roundTrip(large),
  'v8.serialize and deserialize, small': async () => v8.deserialize(v8.serialize(small)),
  'v8.serialize and deserialize, 10,000 objects': async () => v8.deserialize(v8.serialize(large)),
};
