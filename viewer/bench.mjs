// Measures tracing and the page as a trace grows. Run from the checkout, on Linux, with chromium on
// the PATH: node viewer/bench.mjs [LAUNCHER]
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { chromium } from 'playwright-core';

const GYRE = process.argv[2] ?? './gyre';
const SIZES = [10, 10_000, 50_000, 100_000, 200_000];
const RUNS = 3;
const STEPS = 60;

/** Each round is one tick, one await, one immediate and one timer, and one turn of the loop. */
const PROGRAM = `
let rounds = process.argv[2] / 4;
function round() {
  process.nextTick(async () => {
    await null;
    setImmediate(() => {
      setTimeout(() => --rounds > 0 && round(), 1);
    });
  });
}
round();
`;

const folder = mkdtempSync(`${tmpdir()}/gyre-bench-`);
const [script, html] = [`${folder}/rounds.js`, `${folder}/trace.html`];
writeFileSync(script, PROGRAM);

/** @param {number} size */
async function trace(size) {
  const began = performance.now();
  const child = spawn(GYRE, ['trace', '--html', html, script, String(size)], {
    stdio: 'ignore',
  });
  let peak = 0;
  const watch = setInterval(() => {
    const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
    peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1000);
  }, 20);
  const [code] = await once(child, 'exit');
  clearInterval(watch);
  if (code !== 0) throw new Error(`gyre trace exited with ${code}`);
  return {
    'trace ms': performance.now() - began,
    'peak MB': peak,
    'page kB': statSync(html).size / 1000,
  };
}

/**
 * Times random jumps, each with the step after it, up to the end of layout.
 * @param {HTMLInputElement} scrubber
 * @param {number} count
 */
async function timeSteps(scrubber, count) {
  const times = [];
  for (let i = 0; i < count; i++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    scrubber.valueAsNumber =
      i % 2 ? scrubber.valueAsNumber + 1 : Math.random() * Number(scrubber.max);
    scrubber.dispatchEvent(new Event('input'));
    scrubber.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}

/** @param {number[]} values */
const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

/** @param {import('playwright-core').Browser} browser */
async function open(browser) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  const began = performance.now();
  await page.goto(`file://${html}`);
  await page.waitForSelector('.sentence');
  const opened = performance.now() - began;
  const { metrics } = await devtools.send('Performance.getMetrics');
  const cpu = 1000 * Number(metrics.find(({ name }) => name === 'ProcessTime')?.value);
  const times = await page.getByRole('slider').evaluate(timeSteps, STEPS);
  await page.close();
  return {
    'open ms': opened,
    'open CPU ms': cpu,
    'step ms': median(times),
    'slowest step ms': Math.max(...times),
  };
}

execSync(`${GYRE} --version`, { stdio: 'inherit' });
const browser = await chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
});
/** @type {Record<string, number>[]} */
const rows = [];
for (const callbacks of SIZES) {
  /** @type {Record<string, number>[]} */
  const runs = [];
  for (let i = 0; i < RUNS; i++)
    runs.push({ callbacks, ...(await trace(callbacks)), ...(await open(browser)) });
  rows.push(
    Object.fromEntries(
      Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]),
    ),
  );
}
console.table(rows);
await browser.close();
rmSync(folder, { recursive: true });
