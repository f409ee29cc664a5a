import { installPackages, program, run, withScripts } from '../harness/processes.mjs';
import { median } from '../harness/results.mjs';
import { secondsToWarm, turns } from '../harness/runtimes.mjs';

/** @import { Plan, Runtime, Suite } from '../harness/plan.js' */
/** @import { Results } from '../harness/results.mjs' */

const USER = {
  path: '/users/7?role=admin',
  body: '{"id":7,"name":"User 7","role":"admin","groups":["staff","users"]}',
};
const APPS = [
  { name: 'hello world', script: 'hello.js', path: '/', body: 'Hello, world\n' },
  { name: 'Express', script: 'express.js', ...USER },
  { name: 'Koa', script: 'koa.js', ...USER },
];
/** @type {Record<string, number>} */
const MILLIS = { us: 0.001, ms: 1, s: 1000 };
/** A server counts as warm once it reaches this share of its final rate. */
const WARM = 0.9;

/** A server under load from wrk, which remembers how its rate grew. */
class Target {
  /** @type {{ rate: number, loadedFor: number }[]} */
  #history = [];
  /** @type {number[]} */
  #measured = [];

  /** @param {Runtime} runtime @param {string} url */
  constructor(runtime, url) {
    this.runtime = runtime;
    this.url = url;
  }

  /** @param {string} expected */
  async check(expected) {
    const body = await (await fetch(this.url)).text();
    if (body !== expected) throw new Error(`${this.runtime.name} answered "${body}"`);
  }

  /** @param {number} seconds */
  async load(seconds) {
    const options = ['--threads=1', '--connections=32', '--latency', '--timeout=30s'];
    const { stdout } = await run(['wrk', ...options, `--duration=${seconds}s`, this.url]);
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`${this.runtime.name}: ${stdout}`);
    const rate = Number(/Requests\/sec:\s*(\S+)/.exec(stdout)?.[1]);
    const [, p99, unit] = /99%\s+([\d.]+)(\w+)/.exec(stdout) ?? [];
    this.#history.push({ rate, loadedFor: (this.#history.at(-1)?.loadedFor ?? 0) + seconds });
    return { rate, p99: Number(p99) * MILLIS[unit] };
  }

  /** @param {number} seconds */
  async measure(seconds) {
    const figures = await this.load(seconds);
    this.#measured.push(figures.rate);
    return figures;
  }

  /** Returns the rate in the tenth second of load, or in the last if there were fewer. */
  earlyRate() {
    return Number(this.#history.findLast(({ loadedFor }) => loadedFor <= 10)?.rate);
  }

  timeToWarm() {
    const goal = WARM * median(this.#measured);
    return Number(this.#history.find(({ rate }) => rate >= goal)?.loadedFor);
  }
}

/**
 * @param {(typeof APPS)[number]} app
 * @param {Target[]} targets
 * @param {Plan} plan
 * @param {Results} results
 */
async function compare({ name, body }, targets, plan, results) {
  for (const target of turns(targets, plan.rounds)) {
    const { runtime } = target;
    const { rate, p99 } = await target.measure(plan.smoke ? 1 : 3);
    await target.check(body);
    results.add({ work: name, unit: 'requests/s', better: 'higher' }, runtime, rate);
    results.add({ work: `${name}, p99`, unit: 'ms', better: 'lower' }, runtime, p99);
  }
  for (const target of targets) {
    const early = `${name}, tenth second`;
    results.add(
      { work: early, unit: 'requests/s', better: 'higher' },
      target.runtime,
      target.earlyRate(),
    );
    const work = `${name}, time to warm`;
    results.add({ work, unit: 's', better: 'lower' }, target.runtime, target.timeToWarm());
  }
}

/** @type {Suite} */
export const http = {
  seconds: 330,
  async measure(plan, results) {
    await installPackages();
    for (const app of APPS) {
      await withScripts(async (start) => {
        const targets = [];
        for (const runtime of plan.runtimes) {
          const { port } = await start(runtime, program(app.script), []).read();
          const target = new Target(runtime, `http://127.0.0.1:${port}${app.path}`);
          await target.check(app.body);
          for (let left = secondsToWarm(plan, runtime); left > 0; left--) await target.load(1);
          targets.push(target);
        }
        await compare(app, targets, plan, results);
      });
    }
  },
};
