// Starts other programs. Each has a time limit, so that a hang fails its suite.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** @import { Runtime } from './plan.js' */

const LIMIT = /** @type {const} */ ({ timeout: 15 * 60_000, killSignal: 'SIGKILL' });

export const BENCH = fileURLToPath(new URL('..', import.meta.url));
export const ROOT = join(BENCH, '..');

/** @param {string} name */
export const program = (name) => join(BENCH, 'programs', name);

/** @param {Pick<Runtime, 'jdk'>} runtime */
export const environment = ({ jdk }) => ({
  ...process.env,
  NODE_ENV: 'production',
  JAVA_HOME: jdk?.home,
});

/**
 * Runs a command to its end, and fails unless it succeeds.
 * @param {string[]} command
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export async function run([file, ...args], options) {
  try {
    return await promisify(execFile)(file, args, { ...LIMIT, maxBuffer: Infinity, ...options });
  } catch (cause) {
    const { code, message, stdout } = /** @type {NodeJS.ErrnoException & { stdout?: string }} */ (
      cause
    );
    const text = code === 'ENOENT' ? `${file} is not installed` : `${message}${stdout ?? ''}`;
    throw new Error(text, { cause });
  }
}

/** Installs Express, Koa and React, unless they match the lock file already. */
export const installPackages = () =>
  run([process.execPath, join(ROOT, 'scripts/install.mjs')], { cwd: BENCH });

/** A script that is running, and answers in lines of JSON. */
export class Running {
  #child;
  #ended;
  #lines;

  /** @param {Runtime} runtime @param {string} script @param {(string | number)[]} args */
  constructor(runtime, script, args) {
    const [file, ...rest] = [...runtime.command, script, ...args.map(String)];
    this.runtime = runtime;
    this.#child = spawn(file, rest, {
      ...LIMIT,
      env: environment(runtime),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    // A script that has died is reported by the read that follows.
    this.#child.stdin.on('error', () => {});
    this.#ended = once(this.#child, 'exit');
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
  }

  get pid() {
    return String(this.#child.pid);
  }

  /** @returns {Promise<Record<string, number>>} */
  async read() {
    const { done, value } = await this.#lines.next();
    if (done) throw new Error(`${this.runtime.name} ended early`);
    return JSON.parse(value);
  }

  /** @param {string | number} line */
  ask(line) {
    this.#child.stdin.write(`${line}\n`);
    return this.read();
  }

  async stop() {
    this.#child.kill('SIGKILL');
    await this.#ended;
  }
}

/**
 * Lends `use` a function that starts scripts, and stops them all afterwards.
 * @param {(start: (...args: ConstructorParameters<typeof Running>) => Running) => Promise<void>} use
 */
export async function withScripts(use) {
  /** @type {Running[]} */
  const started = [];
  try {
    await use((...args) => started[started.push(new Running(...args)) - 1]);
  } finally {
    await Promise.all(started.map((script) => script.stop()));
  }
}
