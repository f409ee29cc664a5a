// Usage: depth.js QUEUE SIZE... Prints the cost of a callback with each number of them queued.
'use strict';
const { tell } = require('./talk');
const { time } = require('./workloads');

const [queue, ...rest] = process.argv.slice(2);
const sizes = rest.map(Number);

/**
 * Small sizes are repeated, and it is a mean, so that they too pay for their garbage.
 * @param {number} size
 */
async function meanCost(size) {
  const runs = Math.ceil((20 * sizes[0]) / size);
  let sum = 0;
  for (let run = 0; run < runs; run++) sum += await time(`${queue}-burst`, size);
  return sum / runs;
}

async function main() {
  // Warms the compiler.
  await meanCost(sizes[0]);
  for (const size of sizes) tell({ nsPerOp: await meanCost(size) });
}

main();
