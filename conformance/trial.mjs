// Runs one of Node's tests, shut off from the machine's network and its other processes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, closeSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NAMESPACES = [
  ...(process.getuid?.() === 0 ? [] : ['--map-root-user']),
  ...['--net', '--pid', '--mount-proc', '--kill-child'],
  // The shell stays as process 1, to which signals mean something else.
  ...['sh', '-c', 'mount --bind "$0" /etc/hosts && ip link set lo up && "$@"; exit'],
];

/**
 * Returns why a test failed, or undefined. One that skips itself has failed.
 * @param {{ checkout: string, command: string, seconds: number }} settings
 * @param {string} name
 */
export async function failureOf({ checkout, command, seconds }, name) {
  const scratch = mkdtempSync(join(tmpdir(), 'node-test-'));
  const log = join(scratch, 'log');
  const hosts = join(scratch, 'hosts');
  writeFileSync(hosts, '127.0.0.1 localhost\n');
  const output = openSync(log, 'w');
  try {
    const child = spawn('unshare', [...NAMESPACES, hosts, command, `test/${name}`], {
      cwd: checkout,
      env: { ...process.env, NODE_TEST_DIR: scratch },
      stdio: ['ignore', output, output],
      // Without the caller's terminal, a test does the same wherever it is run.
      detached: true,
      timeout: seconds * 1000,
      killSignal: 'SIGKILL',
    });
    const [code] = await once(child, 'exit');
    if (code === null) return `no answer in ${seconds} s`;
    const lines = readFileSync(log, 'utf8').split('\n');
    if (code === 0) return lines.find((line) => line.startsWith('1..0 # Skipped'));
    const error = lines.find((line) => /^\W*(\w*Error\b|Mismatched|unshare:)/.test(line));
    return error?.trim().slice(0, 200) ?? `exit code ${code}`;
  } finally {
    closeSync(output);
    rmSync(scratch, { recursive: true, force: true });
  }
}
