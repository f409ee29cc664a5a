import { readdirSync } from 'node:fs';
import { environment, installPackages, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @type {import('../harness/plan.js').Suite} */
export const jobs = {
  seconds: 15,
  async measure({ runtimes, rounds, jobsFolder }, results) {
    if (jobsFolder === undefined) await installPackages();
    const cwd = jobsFolder ?? program('jobs');
    for (const work of readdirSync(cwd).filter((name) => /\.m?js$/.test(name))) {
      for (const runtime of turns(runtimes, rounds)) {
        const began = performance.now();
        await run([...runtime.command, work], { cwd, env: environment(runtime) });
        results.add({ work, unit: 'ms', better: 'lower' }, runtime, performance.now() - began);
      }
    }
    results.addMean({ work: 'geometric mean', unit: 'ms', better: 'lower' });
  },
};
