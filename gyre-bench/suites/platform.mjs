import { readdirSync } from 'node:fs';
import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @param {string} work @returns {import('../harness/plan.js').Metric} */
const time = (work) => ({ work, unit: 'ms', better: 'lower' });

/** @type {import('../harness/plan.js').Suite} */
export const platform = {
  seconds: 900,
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
  },
};
