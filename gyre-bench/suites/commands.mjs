import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { environment, installPackages, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @typedef {{ work: string, gyre: string[], node: string[], tests?: string }} Row */

/** @param {string} page where a trace may be written @returns {Row[]} */
function rows(page) {
  const scripts = {
    '2 reads': ['ledger.js', '2'],
    '2,000 reads': ['ledger.js', '2000'],
    'Express and fetch': ['../jobs/express.js'],
  };
  const commands = {
    run: ['run'],
    'trace --html': ['trace', '--html', page],
    'trace --summary': ['trace', '--summary'],
    'explore, up to 10 schedules': ['explore', '--max-schedules', '10'],
  };
  const ofScripts = Object.entries(commands).flatMap(([command, words]) =>
    Object.entries(scripts).map(([size, [file, ...args]]) => ({
      work: `${command}, ${size}`,
      gyre: [...words, file, ...(command === 'run' ? [] : ['--']), ...args],
      node: [file, ...args],
    })),
  );
  const ofSuites = ['3', '100'].map((tests) => ({
    work: `test, ${tests} tests`,
    gyre: ['test', '--runner', 'node', 'ledger.test.js'],
    node: ['--test', 'ledger.test.js'],
    tests,
  }));
  return [...ofScripts, ...ofSuites];
}

/** Each command as a whole process, beside one plain run on Node. @type {import('../harness/plan.js').Suite} */
export const commands = {
  seconds: 150,
  async measure({ runtimes, rounds }, results) {
    await installPackages();
    const folder = await mkdtemp(join(tmpdir(), 'gyre-commands-'));
    try {
      for (const { work, gyre, node, tests } of rows(join(folder, 'trace.html'))) {
        for (const runtime of turns(runtimes, rounds)) {
          const env = { ...environment(runtime), TESTS: tests };
          const began = performance.now();
          await run([runtime.command[0], ...(runtime.jdk ? gyre : node)], {
            cwd: program('commands'),
            env,
          });
          results.add({ work, unit: 'ms', better: 'lower' }, runtime, performance.now() - began);
        }
      }
    } finally {
      await rm(folder, { recursive: true });
    }
  },
};
