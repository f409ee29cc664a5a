// Opens the playground, and does what its users do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { browser, DESKTOP, press, texts } from '../../viewer/test/browser.mjs';

export const ADDRESS = process.env.PLAYGROUND;
export const { origin, hash } = new URL(ADDRESS);
const TOKEN = hash.slice('#token='.length);

export const RACE =
  "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'));";
export const BIG =
  "for (let i = 0; i < 8; i++) require('fs').readFile(__filename, () => console.log(i));";

/** Fails too if a page throws, breaks its policy, leaks its token or asks another server. */
export function onPage(title, body, { address = ADDRESS, ...options } = {}) {
  test(title, async () => {
    const context = await browser.newContext({
      viewport: DESKTOP,
      ...options,
    });
    const faults = [];
    context.on('weberror', (thrown) => faults.push(thrown.error().message));
    context.on(
      'console',
      (said) => /Security Policy/.test(said.text()) && faults.push(said.text()),
    );
    context.on('request', (request) => {
      const url = request.url().split('#')[0];
      const leaks = `${url} ${request.headers().referer}`.includes(TOKEN);
      if (leaks || new URL(url).origin !== origin) faults.push(url);
    });
    const page = await context.newPage();
    await page.goto(address);
    await body(page, context);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

export const pick = (page, name) => page.locator('.entry:visible', { hasText: name }).click();
export const code = async (page) => (await texts(page, '.cm-line')).join('\n');
export const inView = (page, name) => page.getByRole('tabpanel', { name }).waitFor();

export async function write(page, text) {
  await page.getByRole('textbox', { name: 'Script' }).press('Control+a');
  await page.keyboard.press('Backspace');
  await page.keyboard.insertText(text);
}

export async function printedAtTheEnd(page) {
  await page.getByRole('button', { name: 'Last step' }).click();
  return texts(page, '.write');
}

export async function exported(page) {
  const download = page.waitForEvent('download');
  await press(page, 'Export to one HTML file');
  const html = readFileSync(await (await download).path(), 'utf8');
  assert.ok(!html.includes(TOKEN));
  const opened = await browser.newPage({ offline: true });
  await opened.setContent(html);
  await opened.locator('.sentence').waitFor();
  return opened;
}

export const output = (page) => texts(page, '.output pre > div');

export async function run(page, text) {
  await write(page, text);
  await press(page, 'Run');
}

export async function search(page, text) {
  await write(page, text);
  await press(page, 'Find all outcomes');
  await inView(page, 'Outcomes');
}
