// Runs Gyre and its peers in turn on the same work, and prints a Markdown table for each suite.
import { parseArgs } from 'node:util';
import { describeMachine } from './harness/machine.mjs';
import { Results } from './harness/results.mjs';
import { findRuntimes } from './harness/runtimes.mjs';
import { builtins } from './suites/builtins.mjs';
import { commands } from './suites/commands.mjs';
import { embed, soak } from './suites/embed.mjs';
import { http } from './suites/http.mjs';
import { java } from './suites/java.mjs';
import { jobs } from './suites/jobs.mjs';
import { memory } from './suites/memory.mjs';
import { platform } from './suites/platform.mjs';
import { queues } from './suites/queues.mjs';
import { react } from './suites/react.mjs';
import { ring } from './suites/ring.mjs';
import { scale } from './suites/scale.mjs';
import { search } from './suites/search.mjs';
import { shortcuts } from './suites/shortcuts.mjs';
import { start } from './suites/start.mjs';

const SUITES = new Map(
  Object.entries({
    start,
    jobs,
    commands,
    search,
    builtins,
    queues,
    java,
    memory,
    scale,
    http,
    react,
    platform,
    shortcuts,
    ring,
    embed,
    soak,
  }),
);
const USAGE = `Usage: node gyre-bench/bench.mjs [OPTION...] [SUITE...]

  --node COMMAND   Node 24 (default: node)
  --gyre COMMAND   Gyre's launcher (default: this checkout's)
  --jdk17 FOLDER   the JAVA_HOME of a JDK 17, for one more column
  --rounds N       how often each figure is taken (default: 3)
  --warm SECONDS   warm-up of http and react; a fifth of it for Node and JDK 17 (default: 75)
  --queues FILE    another script for the queues suite, with the same output
  --builtins FILE  another for the builtins suite, with the same arguments and output
  --jobs FOLDER    other scripts for the jobs suite, with their packages installed
  --smoke          one round at a tiny size: shows that a suite runs, and measures nothing

Suites (default: all), and roughly how long each takes on 2 cores with one JDK:
${[...SUITES].map(([name, { seconds }]) => `  ${name.padEnd(8)} ${seconds} s`).join('\n')}`;

/** @param {string} option @param {string} text */
function positive(option, text) {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new Error(`${option} takes 1 to 999, not "${text}"`);
  return Number(text);
}

/** @param {string} name */
function findSuite(name) {
  const suite = SUITES.get(name);
  if (!suite) throw new Error(`there is no suite "${name}". Try --help`);
  return { name, ...suite };
}

/** @param {unknown} error @param {string} where */
function fail(error, where) {
  console.error(`${where}: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      node: { type: 'string', default: 'node' },
      gyre: { type: 'string' },
      jdk17: { type: 'string' },
      rounds: { type: 'string', default: '3' },
      warm: { type: 'string', default: '75' },
      queues: { type: 'string' },
      builtins: { type: 'string' },
      jobs: { type: 'string' },
      smoke: { type: 'boolean', default: false },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const suites = (positionals.length > 0 ? positionals : [...SUITES.keys()]).map(findSuite);
  const { smoke } = values;
  const rounds = smoke ? 1 : positive('--rounds', values.rounds);
  const warmSeconds = smoke ? 1 : positive('--warm', values.warm);
  const runtimes = await findRuntimes(values);
  const plan = {
    runtimes,
    rounds,
    warmSeconds,
    smoke,
    queuesScript: values.queues,
    builtinsScript: values.builtins,
    jobsFolder: values.jobs,
  };

  console.log(describeMachine(plan));
  for (const { name, seconds, measure } of suites) {
    console.error(`${name}: about ${seconds} s with default settings...`);
    const began = performance.now();
    const results = new Results();
    // A suite that fails keeps what it had measured, and the others still run.
    await measure(plan, results).catch((error) => fail(error, name));
    console.log(`\n### ${name}\n\n${results.toMarkdown()}`);
    console.error(`${name}: took ${Math.round((performance.now() - began) / 1000)} s`);
  }
}

await main().catch((error) => fail(error, 'bench'));
