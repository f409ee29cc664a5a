// Usage: live-timers.js COUNT. Arms that many timers when told to, and reports the heap.
'use strict';
const { answer, tell } = require('./talk');

/** Made ahead of the first reading, so that it is no part of a timer's cost. */
const timers = /** @type {(NodeJS.Timeout | null)[]} */ (Array(Number(process.argv[2])).fill(null));

function fire() {
  throw new Error('A timer fired an hour early');
}

answer((question) => {
  if (question === 'arm') {
    for (let i = 0; i < timers.length; i++) timers[i] = setTimeout(fire, 3_600_000);
    return {};
  }
  globalThis.gc?.();
  const { heapUsed } = process.memoryUsage();
  return { heapUsed, live: timers.reduce((live, timer) => live + (timer?.hasRef() ? 1 : 0), 0) };
});
// Loads what a reading needs, so that this is not counted either.
tell(process.memoryUsage());
