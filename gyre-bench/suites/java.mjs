import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARGET, javaCommand, packageBench } from '../harness/java.mjs';
import { run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @import { Metric, Suite } from '../harness/plan.js' */
/** @import { Results } from '../harness/results.mjs' */

/**
 * @typedef {object} Score What JMH reports of one fork.
 * @property {string} benchmark
 * @property {{ contender: string }} params
 * @property {{ score: number }} primaryMetric
 * @property {Record<string, { score: number }>} secondaryMetrics
 */

const PEERS = { netty: 'Netty', vertx: 'Vert.x', jdk: 'ScheduledThreadPoolExecutor' };
const WORK = [
  { work: 'same-thread task, nextTick', benchmark: 'SameThreadTask' },
  { work: 'same-thread task, setImmediate', benchmark: 'SameThreadTask', gyre: 'gyre-immediate' },
  { work: 'cross-thread post', benchmark: 'CrossThreadPost' },
  { work: 'arm and cancel, 1,000,000 live', benchmark: 'ArmAndCancel' },
  { work: 'timer firing', benchmark: 'TimerFiring' },
  { work: 'TCP echo', benchmark: 'TcpEcho' },
];
/** @type {Metric} */
const ALLOCATION = { work: 'allocation per tick', unit: 'bytes', better: 'lower' };

/** @param {string} javaHome @param {boolean} smoke @returns {Promise<Score[]>} */
async function runJmh(javaHome, smoke) {
  const file = join(TARGET, 'jmh.json');
  const size = smoke ? '-wi 0 -i 1 -r 10ms -p live=1000' : '-wi 5 -w 1s -i 1 -r 2s';
  const options = `-f 1 -foe true -tu us -prof gc -rf json ${size}`.split(' ');
  await run([...javaCommand(javaHome, 'org.openjdk.jmh.Main'), ...options, '-rff', file]);
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** @param {Score[]} scores @param {string} jdk @param {Results} results */
function record(scores, jdk, results) {
  /**
   * @param {Metric} metric
   * @param {{ benchmark: string, gyre?: string }} source
   * @param {(score: Score) => number} figure
   */
  function compare(metric, { benchmark, gyre = 'gyre' }, figure) {
    const forks = scores.filter((score) => score.benchmark.includes(`.${benchmark}.`));
    const figures = new Map(forks.map((score) => [score.params.contender, figure(score)]));
    for (const [contender, name] of Object.entries(PEERS)) {
      const value = figures.get(contender);
      if (value === undefined) continue;
      results.addPair(metric, jdk, Number(figures.get(gyre)), { name, value });
    }
  }
  for (const { work, ...source } of WORK) {
    compare({ work, unit: 'million/s', better: 'higher' }, source, (s) => s.primaryMetric.score);
  }
  compare(ALLOCATION, WORK[0], (s) => s.secondaryMetrics['gc.alloc.rate.norm'].score);
}

/** @type {Suite} */
export const java = {
  seconds: 450,
  async measure({ runtimes, rounds, smoke }, results) {
    const jdks = runtimes.flatMap(({ jdk }) => jdk ?? []);
    await packageBench(jdks[0]);
    for (const { home, name } of turns(jdks, rounds)) {
      record(await runJmh(home, smoke), name, results);
    }
  },
};
