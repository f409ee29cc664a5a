import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** A start is short and noisy, so it is taken more often than other figures. */
const STARTS_PER_ROUND = 5;

/** @type {import('../harness/plan.js').Suite} */
export const start = {
  seconds: 20,
  async measure({ runtimes, rounds, smoke }, results) {
    for (const runtime of turns(runtimes, smoke ? 1 : rounds * STARTS_PER_ROUND)) {
      const command = ['time', '--format=%M', ...runtime.command, program('one-line.js')];
      const began = performance.now();
      const { stdout, stderr } = await run(command, { env: environment(runtime) });
      const millis = performance.now() - began;
      if (stdout !== '42\n') throw new Error(`${runtime.name} printed "${stdout}"`);
      const peak = parseInt(stderr) / 1024;
      results.add({ work: 'one-line script, time', unit: 'ms', better: 'lower' }, runtime, millis);
      results.add({ work: 'one-line script, peak', unit: 'MiB', better: 'lower' }, runtime, peak);
    }
  },
};
