// Usage: queues.js [FRACTION]. Prints the warm cost of each workload, at that fraction of its size.
'use strict';
const { tell } = require('./talk');
const { time } = require('./workloads');

const WARM_RUNS = 7;
const TIMED_RUNS = 5;
const SIZES = {
  'tick-chain': 1_000_000,
  'tick-burst': 500_000,
  'await-loop': 1_000_000,
  'promise-burst': 200_000,
  'immediate-chain': 200_000,
  'immediate-burst': 500_000,
  'timer-burst': 500_000,
  'timer-cancel': 500_000,
  'read-file': 3000,
};

/** @param {number} fraction */
async function main(fraction) {
  for (const [name, fullSize] of Object.entries(SIZES)) {
    const size = Math.ceil(fullSize * fraction);
    const costs = [];
    while (costs.length < WARM_RUNS + TIMED_RUNS) costs.push(await time(name, size));
    const timed = costs.slice(WARM_RUNS).sort((a, b) => a - b);
    tell({ name, nsPerOp: timed[Math.floor(TIMED_RUNS / 2)] });
  }
}

main(Number(process.argv[2] ?? 1));
