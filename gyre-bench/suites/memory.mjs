import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMillis } from '../harness/machine.mjs';
import { program, withScripts } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @import { Running } from '../harness/processes.mjs' */
/** @import { Metric, Suite } from '../harness/plan.js' */

/** @type {Metric} */
const HEAP = { work: 'heap per live timer', unit: 'bytes', better: 'lower' };
/** @type {Metric} */
const IDLE = { work: 'CPU time of an idle loop', unit: 'ms/s', better: 'lower' };

/** @param {Running} script @param {number} count */
async function heapPerTimer(script, count) {
  await script.read();
  const before = await script.ask('heap');
  await script.ask('arm');
  const after = await script.ask('heap');
  if (after.live !== count) throw new Error(`${after.live} of ${count} timers are live`);
  return (after.heapUsed - before.heapUsed) / count;
}

/** @param {Running} script @param {number} seconds */
async function idleCpu(script, seconds) {
  await script.read();
  // Compiler threads finish the work of the start.
  await sleep(1000);
  const before = cpuMillis(script.pid);
  await sleep(seconds * 1000);
  const used = cpuMillis(script.pid) - before;
  await script.ask('open');
  return used / seconds;
}

/** @type {Suite} */
export const memory = {
  seconds: 70,
  async measure({ runtimes, rounds, smoke }, results) {
    const count = smoke ? 10_000 : 1_000_000;
    for (const runtime of turns(runtimes, rounds)) {
      const command = [...runtime.command, '--expose-gc'];
      await withScripts(async (start) => {
        const script = start({ ...runtime, command }, program('live-timers.js'), [count]);
        results.add(HEAP, runtime, await heapPerTimer(script, count));
      });
      await withScripts(async (start) => {
        const script = start(runtime, program('echo.js'), []);
        results.add(IDLE, runtime, await idleCpu(script, smoke ? 0.1 : 3));
      });
    }
  },
};
