// The two files that say how Gyre does: the expected failures, and the table in the docs.
import { readFileSync, writeFileSync } from 'node:fs';
import { ROWS } from './selection.mjs';

const EXPECTED = new URL('expected-failures.txt', import.meta.url);
const PAGE = new URL('../docs/compatibility.md', import.meta.url);
const TABLE = /(<!-- conformance -->\n)[^]*?(<!-- end -->)/;

/**
 * Returns the reason for each test that is expected to fail. In the file, a reason is a line of its
 * own, and its tests are indented below it.
 */
export function readExpectedFailures(text = readFileSync(EXPECTED, 'utf8')) {
  /** @type {Map<string, string>} */
  const reasons = new Map();
  let reason;
  for (const line of text.split(/\r?\n/).filter((each) => each.trim() !== '')) {
    if (!/^\s/.test(line)) reason = line;
    else if (reason === undefined) throw new Error(`${line.trim()} has no reason above it`);
    else reasons.set(line.trim(), reason);
  }
  return reasons;
}

/** @typedef {import('./selection.mjs').Test & { failure: string | undefined }} Result */

/** A reason that begins so allows either result. */
const UNSTEADY = "Depends on the machine's speed";

/**
 * Returns a sentence if a result is not the expected one.
 * @param {Result} result
 * @param {Map<string, string>} expected
 */
export function surpriseIn({ name, failure }, expected) {
  if (expected.get(name)?.startsWith(UNSTEADY)) return undefined;
  if (expected.has(name) === (failure !== undefined)) return undefined;
  return failure === undefined
    ? `${name} passes, but is listed as failing: ${expected.get(name)}`
    : `${name} fails: ${failure}`;
}

/** @param {Result[]} results */
export function tableOf(results) {
  /** @type {(label: string, some: Result[]) => string} */
  const line = (label, some) =>
    `| ${label} | ${some.filter(({ failure }) => failure === undefined).length} | ${some.length} |\n`;
  const rows = Object.keys(ROWS).flatMap((label) => {
    const some = results.filter(({ row }) => row === label);
    return some.length > 0 ? [line(label, some)] : [];
  });
  return `| Tests of | Pass | Of |\n| --- | --- | --- |\n${rows.join('')}${line('all', results)}`;
}

/** @param {string} table */
export function writeTable(table) {
  const page = readFileSync(PAGE, 'utf8');
  if (!TABLE.test(page)) throw new Error('docs/compatibility.md has lost the marks of its table');
  writeFileSync(
    PAGE,
    page.replace(TABLE, (_, start, end) => start + table + end),
  );
}
