// Runs Node's own tests on Gyre, with Node's own helpers, and fails on any surprise.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readExpectedFailures, surpriseIn, tableOf, writeTable } from './records.mjs';
import { selectTests } from './selection.mjs';
import { failureOf } from './trial.mjs';

const USAGE = `Usage: node conformance/run.mjs [OPTION...] CHECKOUT [PATTERN...]

CHECKOUT is a folder with the "test" folder of Node 24.12 in it. A PATTERN is a regular expression
that picks tests by name. A run of all the tests with no surprise rewrites the table in
docs/compatibility.md.

  --command FILE   what runs a test (default: this checkout's launcher)
  --seconds N      how long a test may take (default: 60)`;

function readCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { command: { type: 'string' }, seconds: { type: 'string', default: '60' } },
  });
  const [folder, ...patterns] = positionals;
  if (folder === undefined || !/^[1-9]\d{0,3}$/.test(values.seconds)) throw new Error(USAGE);
  if (!existsSync(join(folder, 'test/common/index.js'))) {
    throw new Error(`${folder} has no test/common/index.js, so it is no checkout of Node's tests`);
  }
  const command = resolve(values.command ?? fileURLToPath(new URL('../gyre', import.meta.url)));
  return { checkout: resolve(folder), command, seconds: Number(values.seconds), patterns };
}

async function main() {
  const settings = readCommandLine();
  const { checkout, patterns } = settings;
  const expected = readExpectedFailures();
  const all = selectTests(checkout);
  const waiting = all.filter(({ name }) => RegExp(patterns.join('|')).test(name));
  if (waiting.length === 0) throw new Error('No test has such a name');

  /** @type {import('./records.mjs').Result[]} */
  const results = [];
  let surprises = 0;
  /** @param {string | undefined} surprise */
  const report = (surprise) => {
    if (surprise !== undefined) console.log(`${++surprises}. ${surprise}`);
  };
  for (const name of expected.keys()) {
    if (!all.some((test) => test.name === name)) report(`${name} is listed, but is not run`);
  }
  const work = async () => {
    for (let test; (test = waiting.shift());) {
      const result = { ...test, failure: await failureOf(settings, test.name) };
      results.push(result);
      report(surpriseIn(result, expected));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  console.log(`\n${tableOf(results)}\nSurprises: ${surprises}`);
  if (surprises === 0 && patterns.length === 0) {
    // A listed test that happened to pass would make the table differ from machine to machine.
    writeTable(
      tableOf(results.map((result) => ({ ...result, failure: expected.get(result.name) }))),
    );
  }
  return surprises === 0 ? 0 : 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 2;
}
