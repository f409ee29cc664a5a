'use strict';
// Times each workload of a file in ./platform: its first run, and its rate after some seconds.

const [part, seconds] = process.argv.slice(2);

/** @type {Record<string, () => Promise<unknown>>} */
const { setUp, tearDown, ...workloads } = require(`./platform/${part}`);

/**
 * Returns the mean milliseconds of a run, over at least one.
 * @param {() => Promise<unknown>} work
 * @param {number} millis
 */
async function meanOver(work, millis) {
  const began = performance.now();
  let runs = 0;
  do {
    await work();
    runs++;
  } while (performance.now() - began < millis);
  return (performance.now() - began) / runs;
}

async function main() {
  await setUp?.();
  for (const [name, work] of Object.entries(workloads)) {
    const first = await meanOver(work, 0);
    await meanOver(work, Number(seconds) * 750);
    const later = await meanOver(work, Number(seconds) * 250);
    console.log(JSON.stringify({ name, first, later }));
  }
  await tearDown?.();
}

void main();
