import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @param {string} work @returns {import('../harness/plan.js').Metric} */
const rate = (work) => ({ work, unit: 'steps/s', better: 'higher' });

/** @type {import('../harness/plan.js').Suite} */
export const builtins = {
  seconds: 700,
  async measure({ runtimes, rounds, smoke, builtinsScript = program('builtins.js') }, results) {
    const { stdout: names } = await run([process.execPath, builtinsScript]);
    for (const name of names.trim().split('\n')) {
      for (const runtime of turns(runtimes, rounds)) {
        const seconds = smoke ? '0' : runtime.jdk ? '8' : '2';
        const command = [...runtime.command, builtinsScript, name, seconds];
        const { stdout } = await run(command, { env: environment(runtime) });
        results.add(rate(name), runtime, JSON.parse(stdout).perSecond);
      }
    }
    results.addMean(rate('geometric mean'));
  },
};
