// What Linux knows of the machine and of a running process.
import { readFileSync } from 'node:fs';
import os from 'node:os';

const MILLIS_PER_TICK = 10;

/** @param {import('./plan.js').Plan} plan */
export function describeMachine({ runtimes, rounds, smoke }) {
  const memory = Math.round(os.totalmem() / 2 ** 30);
  const system = `${os.type()} ${os.release()} ${os.machine()}`;
  return [
    `- ${os.cpus()[0].model}, ${os.availableParallelism()} cores, ${memory} GiB, ${system}`,
    `- ${runtimes.map(({ name, version }) => `${name} (${version})`).join(', ')}`,
    smoke
      ? '- A smoke test: the figures mean nothing.'
      : `- Rounds: ${rounds}. A ratio is Gyre's figure over the peer's: median (min to max).`,
  ].join('\n');
}

/** The user and system time of all its threads. @param {string} pid */
export function cpuMillis(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [user, system] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12);
  return (Number(user) + Number(system)) * MILLIS_PER_TICK;
}

/** @param {string} pid */
export const residentMebibytes = (pid) =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
