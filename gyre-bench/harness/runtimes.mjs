// Finds Node and Gyre, and orders their turns.
import { join } from 'node:path';
import { ROOT, environment, program, run } from './processes.mjs';

/** @import { Plan, Runtime } from './plan.js' */

/** @param {string} command @returns {Promise<Runtime>} */
async function findNode(command) {
  const version = (await run([command, '--version'])).stdout.trim();
  if (!version.startsWith('v24.')) {
    throw new Error(`${command} is ${version}, and the peer is Node 24. Name one with --node`);
  }
  return { name: 'Node 24', version, command: [command] };
}

/**
 * Asks the launcher, so that the JMH suite runs on the same JDK as the others.
 * @param {string | undefined} javaHome
 */
async function findJdk(javaHome) {
  const launch = join(ROOT, 'gyre-cli/src/main/sh/launch.sh');
  const ask = 'source "$0"; find_jdk; printf "%s\\n" "$jdk" "$major" "$version"';
  const env = { ...process.env, JAVA_HOME: javaHome };
  const [home, major, version] = (await run(['bash', '-c', ask, launch], { env })).stdout.split(
    '\n',
  );
  return { home, name: `JDK ${major}`, version };
}

/** @param {{ node: string, gyre?: string, jdk17?: string }} options */
export async function findRuntimes({ node, gyre = join(ROOT, 'gyre'), jdk17 }) {
  const runtimes = [await findNode(node)];
  const jdks = [await findJdk(process.env.JAVA_HOME)];
  if (jdk17 !== undefined) {
    jdks.push(await findJdk(jdk17));
    if (jdks[1].name !== 'JDK 17') throw new Error(`--jdk17 names ${jdks[1].name}`);
    if (jdks[0].name === 'JDK 17') throw new Error('the first column is JDK 17 already');
  }
  for (const jdk of jdks) {
    const command = [gyre, 'run'];
    // The first start builds Gyre and records its start-up cache.
    await run([...command, program('one-line.js')], { env: environment({ jdk }) });
    runtimes.push({ name: `Gyre on ${jdk.name}`, version: jdk.version, command, jdk });
  }
  return runtimes;
}

/**
 * Yields each contender once a round. Every other round goes backwards, so that a machine that
 * drifts favours none of them.
 * @template T
 * @param {T[]} contenders
 * @param {number} rounds
 */
export function* turns(contenders, rounds) {
  for (let round = 0; round < rounds; round++) {
    yield* round % 2 === 0 ? contenders : contenders.toReversed();
  }
}

/** With no Graal compiler to wait for, seconds will do. @param {Plan} plan @param {Runtime} runtime */
export const secondsToWarm = ({ warmSeconds }, { jdk }) =>
  jdk && jdk.name !== 'JDK 17' ? warmSeconds : Math.ceil(warmSeconds / 5);
