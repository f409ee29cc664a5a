// Builds and starts the benchmarks that are written in Java.
import { join } from 'node:path';
import { BENCH, ROOT, environment, run } from './processes.mjs';

/** @import { Runtime } from './plan.js' */

export const TARGET = join(BENCH, 'target');

/** @param {Runtime['jdk']} jdk */
export function packageBench(jdk) {
  const build = 'mvn -B -q -Dquick -Dmaven.test.skip --projects gyre-bench --also-make package';
  return run(build.split(' '), { cwd: ROOT, env: environment({ jdk }) });
}

/** @type {(javaHome: string, main: string, options?: string[]) => string[]} */
export const javaCommand = (javaHome, main, options = []) => [
  join(javaHome, 'bin/java'),
  ...options,
  '-cp',
  `${TARGET}/gyre-bench.jar:${TARGET}/lib/*`,
  main,
];
