import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** So many reads at once have more schedules than any search gets through. */
const READS = '8';

/** @type {import('../harness/plan.js').Suite} */
export const search = {
  seconds: 65,
  async measure({ runtimes, rounds, smoke }, results) {
    const explore = ['explore', '--json', '--max-seconds', smoke ? '1' : '20'];
    for (const runtime of turns(runtimes, rounds)) {
      const words = runtime.jdk ? [...explore, 'ledger.js', '--'] : ['ledger.js'];
      const began = performance.now();
      const { stdout } = await run([runtime.command[0], ...words, READS], {
        cwd: program('commands'),
        env: environment(runtime),
      });
      const runs = runtime.jdk ? JSON.parse(stdout).schedules : 1;
      const rate = (runs * 1000) / (performance.now() - began);
      results.add({ work: 'a search', unit: 'schedules/s', better: 'higher' }, runtime, rate);
    }
  },
};
