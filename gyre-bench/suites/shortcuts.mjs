import { environment, program, run } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

const NAMES = [
  'await',
  'promise',
  'for_in',
  'has_own',
  'spread',
  'switch',
  'push',
  'json',
  'prototype',
  'iterate',
  'fields',
  'locale',
  'delete',
];

/** @type {import('../harness/plan.js').Suite} */
export const shortcuts = {
  seconds: 250,
  async measure({ runtimes, rounds, smoke }, results) {
    for (const { command, jdk } of runtimes) {
      if (!jdk) continue;
      const hasJit = jdk.name !== 'JDK 17';
      const batches = smoke ? 1 : hasJit ? 300 : 100;
      // The program waits for the compiler, so that it is warm after so many batches.
      const options = hasJit ? '-Dpolyglot.engine.BackgroundCompilation=false' : '';
      for (const name of NAMES) {
        /** @type {Record<string, number[]>} */
        const speeds = { '': [], [name]: [] };
        for (const off of turns(['', name], rounds)) {
          const env = {
            ...environment({ jdk }),
            GYRE_JAVA_OPTIONS: `${options} -Dgyre.shortcuts.off=${off}`,
          };
          const script = [program('shortcuts.js'), name, String(batches)];
          const { stdout } = await run([...command, ...script], { env });
          speeds[off].push(JSON.parse(stdout).millionsPerSecond);
        }
        speeds[''].forEach((speed, round) =>
          results.addPair({ work: name, unit: 'million/s', better: 'higher' }, jdk.name, speed, {
            name: 'the shortcut off',
            value: speeds[name][round],
          }),
        );
      }
    }
  },
};
