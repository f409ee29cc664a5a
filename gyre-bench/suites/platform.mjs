import { readdirSync } from 'node:fs';
import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @param {string} work @returns {import('../harness/plan.js').Metric} */
const time = (work) => ({ work, unit: 'ms', better: 'lower' });

/** @type {import('../harness/plan.js').Suite} */
export const platform = {
  seconds: 1100,
  async measure({ runtimes, rounds, smoke }, results) {
    for (const part of readdirSync(program('platform')).filter((name) => name.endsWith('.js'))) {
      for (const runtime of turns(runtimes, rounds)) {
        const seconds = smoke ? '0' : runtime.jdk ? '6' : '1';
        const command = [...runtime.command, program('platform.js'), part, seconds];
        const { stdout } = await run(command, { env: environment(runtime) });
        for (const line of stdout.trim().split('\n')) {
          const { name, first, later } = JSON.parse(line);
          results.add(time(`${name}, first`), runtime, first);
          results.add(time(`${name}, later`), runtime, later);
        }
      }
    }
    for (const way of ['fetch', 'TLS', 'pipe', 'Brotli']) {
      for (const runtime of turns(runtimes, rounds)) {
        // A heap far smaller than the stream fails the run if the bytes pile up.
        const args = ['--max-old-space-size=64', program('gigabyte.js'), way, smoke ? '1' : '1024'];
        const { stdout } = await run([...runtime.command, ...args], { env: environment(runtime) });
        const { seconds, megabytes } = JSON.parse(stdout);
        results.add({ work: `1 GiB through ${way}`, unit: 's', better: 'lower' }, runtime, seconds);
        const peak = `1 GiB through ${way}, peak resident memory`;
        results.add({ work: peak, unit: 'MB', better: 'lower' }, runtime, megabytes);
      }
    }
  },
};
