// Runs the parts of test262 that the engine's shortcuts touch, with them on and off, and fails
// unless each test ends in the same way both times.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE = `Usage: node conformance/test262.mjs [--command FILE] CHECKOUT [PATTERN]

CHECKOUT is a folder with the "test" and "harness" folders of test262 in it. A PATTERN is a regular
expression that picks tests by their path, in place of those that the shortcuts touch.

  --command FILE   what runs the tests (default: this checkout's launcher)`;

const TOUCHED = [
  '^language/statements/(switch|for-in|for-of|for-await-of|async-function|async-generator|try)/',
  '^language/expressions/(await|delete|async-function|async-arrow-function|async-generator)/',
  '^language/module-code/top-level-await/',
  '^language/expressions/.*(spread-obj|obj-spread|object-spread)',
  '^language/expressions/((array|call|new)/spread-|assignment/dstr/array-)',
  '^language/statements/class/elements/',
  '^built-ins/(Promise|Async\\w*Function|AsyncGeneratorPrototype|AsyncFromSync\\w*)/',
  '^built-ins/Array/(fromAsync|prototype/push)/',
  '^built-ins/(Object/prototype/hasOwnProperty|Function/prototype/call)/',
  '^built-ins/(JSON|Object/setPrototypeOf)/',
  '^(built-ins|intl402)/(String|Number|Date)/prototype/(localeCompare|toLocale\\w*String)/',
  // These check each property by for...in and hasOwnProperty.
  '^built-ins/Object/create/',
].join('|');

const HOST = fileURLToPath(new URL('test262-host.mjs', import.meta.url));

function readCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { command: { type: 'string' } },
  });
  const [folder, pattern = TOUCHED, ...extra] = positionals;
  if (folder === undefined || extra.length > 0) throw new Error(USAGE);
  if (!existsSync(join(folder, 'harness/assert.js'))) {
    throw new Error(`${folder} has no harness/assert.js, so it is no checkout of test262`);
  }
  const command = resolve(values.command ?? fileURLToPath(new URL('../gyre', import.meta.url)));
  return { checkout: resolve(folder), command, pattern: RegExp(pattern) };
}

/**
 * @param {string} command
 * @param {string[]} args the host's
 * @param {string} off
 * @returns {Map<string, string>} each run's failure, which is empty if it passed
 */
function runAll(command, args, off) {
  const options = `${process.env.GYRE_JAVA_OPTIONS ?? ''} -Dgyre.shortcuts.off=${off}`;
  const env = { ...process.env, GYRE_JAVA_OPTIONS: options };
  const { status, signal, error, stdout } = spawnSync(command, [HOST, ...args], {
    ...{ env, stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' },
    ...{ timeout: 30 * 60_000, maxBuffer: Infinity },
  });
  if (status !== 0) throw new Error(`${command} ended with ${error ?? signal ?? status}`);
  return new Map(JSON.parse(stdout));
}

function main() {
  const { checkout, command, pattern } = readCommandLine();
  const names = readdirSync(join(checkout, 'test'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js') && !name.includes('_FIXTURE') && pattern.test(name))
    .sort();
  if (names.length === 0) throw new Error('No test has such a path');

  const folder = mkdtempSync(join(tmpdir(), 'gyre-test262-'));
  try {
    const list = join(folder, 'tests.json');
    writeFileSync(list, JSON.stringify(names));
    const on = runAll(command, [checkout, list], '');
    const off = runAll(command, [checkout, list], 'all');
    const different = [...on.keys()].filter((name) => on.get(name) !== off.get(name));
    for (const name of different) {
      console.log(
        `${name}\n  on:  ${on.get(name) || 'passed'}\n  off: ${off.get(name) || 'passed'}`,
      );
    }
    const passed = [...on.values()].filter((failure) => failure === '').length;
    console.log(
      `${names.length} tests in ${on.size} runs: ${passed} pass, ${different.length} differ`,
    );
    if (different.length > 0 || passed === 0) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
