import { installPackages, program, withScripts } from '../harness/processes.mjs';
import { secondsToWarm, turns } from '../harness/runtimes.mjs';

/** @type {import('../harness/plan.js').Metric} */
const SPEED = { work: 'React renderToString', unit: 'pages/s', better: 'higher' };

/** @type {import('../harness/plan.js').Suite} */
export const react = {
  seconds: 110,
  async measure(plan, results) {
    await installPackages();
    await withScripts(async (start) => {
      const renderers = [];
      for (const runtime of plan.runtimes) {
        const renderer = start(runtime, program('react.js'), []);
        await renderer.ask(secondsToWarm(plan, runtime));
        renderers.push(renderer);
      }
      let expected;
      for (const renderer of turns(renderers, plan.rounds)) {
        const { pagesPerSecond, checksum } = await renderer.ask(plan.smoke ? 0.1 : 2);
        expected ??= checksum;
        if (checksum !== expected)
          throw new Error(`${renderer.runtime.name} rendered another page`);
        results.add(SPEED, renderer.runtime, pagesPerSecond);
      }
    });
  },
};
