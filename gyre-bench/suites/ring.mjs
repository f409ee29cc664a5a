import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPackages, program, run, withScripts } from '../harness/processes.mjs';
import { secondsToWarm, turns } from '../harness/runtimes.mjs';

/** @import { Plan, Runtime, Suite } from '../harness/plan.js' */
/** @import { Results } from '../harness/results.mjs' */

const CALLBACKS = '10000';
const APPS = [
  { name: 'hello world', script: 'hello.js', path: '/' },
  { name: 'Express', script: 'express.js', path: '/users/7?role=admin' },
];

/** Returns the requests a second. @param {string} url @param {number} seconds */
async function load(url, seconds) {
  const { stdout } = await run(['wrk', '-t1', '-c32', '--timeout=30s', `-d${seconds}s`, url]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(stdout);
  return Number(/Requests\/sec:\s*(\S+)/.exec(stdout)?.[1]);
}

/**
 * Loads one server with a ring and one without, in turns.
 * @param {(typeof APPS)[number]} app
 * @param {Runtime} plain
 * @param {string} folder where the ring would be saved
 * @param {Plan} plan
 * @param {Results} results
 */
function compare({ name, script, path }, plain, folder, plan, results) {
  const command = [plain.command[0], 'trace', '--ring', CALLBACKS, '--ring-dir', folder];
  return withScripts(async (start) => {
    /** @type {{ url: string, rates: number[] }[]} */
    const servers = [];
    for (const runtime of [plain, { ...plain, command }]) {
      const { port } = await start(runtime, program(script), []).read();
      const url = `http://127.0.0.1:${port}${path}`;
      // Clients that leave and come take paths which one long load would leave uncompiled.
      for (let left = secondsToWarm(plan, plain); left > 0; left--) await load(url, 1);
      servers.push({ url, rates: [] });
    }
    for (const { url, rates } of turns(servers, plan.rounds)) {
      rates.push(await load(url, plan.smoke ? 1 : 3));
    }
    const [without, ringed] = servers;
    ringed.rates.forEach((rate, round) =>
      results.addPair(
        { work: `${name}, with a ring`, unit: 'requests/s', better: 'higher' },
        String(plain.jdk?.name),
        rate,
        { name: 'gyre run', value: without.rates[round] },
      ),
    );
  });
}

/** What a ring of the last callbacks costs a server. @type {Suite} */
export const ring = {
  seconds: 300,
  async measure(plan, results) {
    await installPackages();
    const folder = await mkdtemp(join(tmpdir(), 'gyre-ring-'));
    try {
      for (const app of APPS) {
        for (const runtime of plan.runtimes.filter(({ jdk }) => jdk)) {
          await compare(app, runtime, folder, plan, results);
        }
      }
    } finally {
      await rm(folder, { recursive: true });
    }
  },
};
