'use strict';
// Keeps the first resource timings. Later ones wait until the program has been asked to make room.

/** @typedef {import('./entries').PerformanceEntry} PerformanceEntry */

/** @type {PerformanceEntry[]} */
const waiting = [];

const buffer = {
  /** @type {PerformanceEntry[]} */
  entries: [],
  limit: 250,
  onFull() {},

  /** @param {PerformanceEntry} entry */
  add(entry) {
    if (room() > 0 && waiting.length === 0) buffer.entries.push(entry);
    else if (waiting.push(entry) === 1) require('../timers/timers').setImmediate(admit);
  },
};

const room = () => Math.max(0, buffer.limit - buffer.entries.length);

function admit() {
  while (waiting.length > 0) {
    const before = waiting.length;
    if (room() === 0) buffer.onFull();
    buffer.entries.push(...waiting.splice(0, room()));
    if (waiting.length >= before) waiting.length = 0;
  }
}

module.exports = buffer;
