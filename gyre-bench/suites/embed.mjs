import { javaCommand, packageBench } from '../harness/java.mjs';
import { program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @import { Suite } from '../harness/plan.js' */

const MODES = ['in-process', 'isolated'];
const PEER = 'Node 24 sidecar';

/** @type {Suite} */
export const embed = {
  seconds: 330,
  async measure({ runtimes, rounds, smoke }, results) {
    const jdks = runtimes.flatMap(({ jdk }) => jdk ?? []);
    const [node] = runtimes[0].command;
    const seconds = smoke ? ['0.1', '0.1'] : ['15', '3'];
    await packageBench(jdks[0]);
    for (const { home, name } of turns(jdks, rounds)) {
      /** @param {string} contender @returns {Promise<{ work: string, rate: number }[]>} */
      const rates = async (contender) => {
        const main = javaCommand(home, 'dev.gyre.bench.embed.CallRates');
        const { stdout } = await run([...main, contender, program('embed'), ...seconds]);
        return JSON.parse(`[${stdout.trim().replaceAll('\n', ',')}]`);
      };
      const peer = await rates(node);
      for (const mode of MODES) {
        for (const [i, { work, rate }] of (await rates(mode)).entries()) {
          results.addPair(
            { work: `${work}, ${mode}`, unit: 'calls/s', better: 'higher' },
            name,
            rate,
            {
              name: PEER,
              value: peer[i].rate,
            },
          );
        }
      }
    }
  },
};

/** It has no peer, so it prints its own lines, and fails unless it passes. @type {Suite} */
export const soak = {
  seconds: 300,
  async measure({ runtimes, smoke }) {
    const jdks = runtimes.flatMap(({ jdk }) => jdk ?? []);
    await packageBench(jdks[0]);
    for (const { home, name } of jdks) {
      for (const mode of MODES) {
        const limits = ['-Xmx512m', '-XX:+ExitOnOutOfMemoryError'];
        const main = javaCommand(home, 'dev.gyre.bench.embed.Soak', limits);
        const { stdout } = await run([
          ...main,
          mode,
          program('embed'),
          smoke ? '30000' : '1000000',
        ]);
        console.log(`\n${name}, ${stdout}`);
      }
    }
  },
};
