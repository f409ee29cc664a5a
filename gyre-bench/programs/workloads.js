// Work for each queue of the event loop. A workload runs `size` callbacks and then calls `finish`.
'use strict';
const fs = require('fs');

/** @typedef {(size: number, finish: () => void) => void} Workload */
/** @typedef {(callback: () => void) => void} Enqueue */

/** Callbacks that are yet to run. It goes below zero if one runs twice. */
let owed = 0;

/** @param {Enqueue} enqueue @returns {Workload} */
function oneAtATime(enqueue) {
  return (size, finish) =>
    enqueue(function link() {
      if (--owed > 0) enqueue(link);
      else finish();
    });
}

/** @param {Enqueue} enqueue @returns {Workload} */
function allAtOnce(enqueue) {
  return (size, finish) => {
    function arrive() {
      if (--owed === 0) finish();
    }
    for (let left = size; left > 0; left--) enqueue(arrive);
  };
}

/** @param {number} size @param {() => void} finish */
async function awaitValues(size, finish) {
  for (let left = size; left > 0; left--) owed = await (owed - 1);
  finish();
}

/** @type {Workload} */
function armThenCancel(size, finish) {
  /** @type {NodeJS.Timeout[]} */
  const armed = [];
  while (armed.length < size) {
    const delay = 1000 + (armed.length % 1000);
    armed.push(setTimeout(() => fail('A cancelled timer fired'), delay));
  }
  for (const timer of armed) {
    clearTimeout(timer);
    owed--;
  }
  finish();
}

/** @param {string} message */
function fail(message) {
  throw new Error(message);
}

const OWN_SIZE = fs.statSync(__filename).size;

/** @type {Enqueue} */
function readFile(callback) {
  fs.readFile(__filename, (error, bytes) => {
    if (error || bytes.length !== OWN_SIZE) fail(`The file was not read: ${error}`);
    callback();
  });
}

/** @type {Record<string, Workload>} */
const workloads = {
  'tick-chain': oneAtATime((callback) => process.nextTick(callback)),
  'tick-burst': allAtOnce((callback) => process.nextTick(callback)),
  'await-loop': awaitValues,
  'promise-burst': allAtOnce((callback) => Promise.resolve().then(callback)),
  'immediate-chain': oneAtATime((callback) => setImmediate(callback)),
  'immediate-burst': allAtOnce((callback) => setImmediate(callback)),
  'timer-burst': allAtOnce((callback) => setTimeout(callback, 1)),
  'timer-cancel': armThenCancel,
  'read-file': oneAtATime(readFile),
};

/**
 * Runs a workload once, and returns the nanoseconds that each callback took.
 * @param {string} name
 * @param {number} size
 */
async function time(name, size) {
  owed = size;
  const began = performance.now();
  await new Promise((resolve) => workloads[name](size, () => resolve(undefined)));
  const millis = performance.now() - began;
  // One more turn shows any callback too many, and starts the next run on empty queues.
  await new Promise((resolve) => setImmediate(resolve));
  if (owed !== 0) fail(`${name} ran ${size - owed} of ${size} callbacks`);
  return (millis * 1e6) / size;
}

process.on('beforeExit', () => owed === 0 || fail(`${owed} callbacks never ran`));

module.exports = { time };
