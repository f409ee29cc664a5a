import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @param {string} work @returns {import('../harness/plan.js').Metric} */
const speed = (work) => ({ work, unit: 'million/s', better: 'higher' });

/** @type {import('../harness/plan.js').Suite} */
export const queues = {
  seconds: 170,
  async measure({ runtimes, rounds, smoke, queuesScript }, results) {
    const script = queuesScript ? [queuesScript] : [program('queues.js'), smoke ? '0.001' : '1'];
    let expected;
    for (const runtime of turns(runtimes, rounds)) {
      const { stdout } = await run([...runtime.command, ...script], { env: environment(runtime) });
      /** @type {{ name: string, nsPerOp: number }[]} */
      const workloads = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const names = workloads.map(({ name }) => name).join(', ');
      expected ??= names;
      if (names !== expected) throw new Error(`${runtime.name} ran ${names}, not ${expected}`);

      for (const { name, nsPerOp } of workloads) results.add(speed(name), runtime, 1000 / nsPerOp);
    }
    results.addMean(speed('geometric mean'));
  },
};
