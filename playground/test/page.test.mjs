// Tries the playground in Chromium. ServeCommandIT.java starts the server, and runs this file.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';

const ADDRESS = process.env.PLAYGROUND;
const { origin, hash } = new URL(ADDRESS);
const TOKEN = hash.slice('#token='.length);
const EXAMPLES = new URL('../../examples/', import.meta.url);

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
});
after(() => browser.close());

/** Fails too if a page throws, breaks its policy, leaks its token or asks another server. */
function onPage(title, body, { address = ADDRESS, ...options } = {}) {
  test(title, async () => {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 860 },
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

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const pick = (page, name) => page.locator('.entry:visible', { hasText: name }).click();
const texts = (page, selector) => page.locator(selector).allTextContents();
const code = async (page) => (await texts(page, '.cm-line')).join('\n');
const inView = (page, name) => page.getByRole('tabpanel', { name }).waitFor();

async function write(page, text) {
  await page.getByRole('textbox', { name: 'Script' }).press('Control+a');
  await page.keyboard.press('Backspace');
  await page.keyboard.insertText(text);
}

async function printedAtTheEnd(page) {
  await page.getByRole('button', { name: 'Last step' }).click();
  return texts(page, '.write');
}

async function exported(page) {
  const download = page.waitForEvent('download');
  await press(page, 'Export to one HTML file');
  const html = readFileSync(await (await download).path(), 'utf8');
  assert.ok(!html.includes(TOKEN));
  const opened = await browser.newPage({ offline: true });
  await opened.setContent(html);
  return opened;
}

onPage('each example runs, and prints what its file says', async (page) => {
  const files = readdirSync(EXAMPLES).filter((file) => file.endsWith('.js'));
  const unseen = new Set(files.map((file) => readFileSync(new URL(file, EXAMPLES), 'utf8')));
  for (const entry of (await page.locator('.entry').all()).slice(1)) {
    await entry.click();
    const shown = await code(page);
    const file = [...unseen].find((text) => text.startsWith(`${shown}\n// Prints`));
    assert.ok(unseen.delete(file), shown);
    await press(page, 'Run');
    await inView(page, 'Step through');
    assert.deepEqual(await printedAtTheEnd(page), file.match(/(?<=^\/\/ {3}).*/gm));
    await page.keyboard.press('Escape');
  }
  assert.equal(unseen.size, 0);
});

onPage('the keyboard alone edits, runs and steps', async (page) => {
  await write(page, 'set');
  await page.keyboard.type("Immediate(() => console.log('<b>late</b>'))");
  await page.keyboard.press('Control+Enter');
  await inView(page, 'Step through');
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.getByRole('slider').inputValue(), '2');
  await page.keyboard.press('End');
  assert.deepEqual(await texts(page, '.write'), ['<b>late</b>']);

  await page.keyboard.press('Escape');
  await page.keyboard.type(';');
  assert.equal(await code(page), "setImmediate(() => console.log('<b>late</b>'));");
  assert.deepEqual(await texts(page, '.output pre'), ['<b>late</b>\n']);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  assert.equal(await page.locator('.cm-content:focus').count(), 0);
});

onPage('an error is marked on its line, until the next edit', async (page) => {
  const mistakes = [
    ['let b = ;', /SyntaxError/],
    ['setTimeout(() => proccess.exit());', /ReferenceError: proccess/],
    ["Promise.reject(new Error('<i>no</i>'));", /<i>no<\/i>/],
    ["require('fs').promises.readFile('absent');", /ENOENT/],
    ["import fs from 'node:fs'; await 1; fs.nothing();", /TypeError/],
    ['(function spin() { process.nextTick(spin); })();', /nextTick queue/],
  ];
  for (const [mistake, message] of mistakes) {
    await write(page, `// first\n${mistake}\n// last`);
    assert.equal(await page.locator('.failed').count(), 0);
    await press(page, 'Run');
    assert.match(await page.locator('#code .explanation').textContent(), message);
    assert.deepEqual(await texts(page, '.cm-line.failed'), [mistake]);
  }
  await press(page, 'Step through this run');
  assert.match(await page.locator('.warning').textContent(), /10,000 callbacks/);
});

onPage('each order opens in the step-through page, where the orders part', async (page) => {
  await pick(page, 'Timer or read');
  await press(page, 'Show all possible orders');
  assert.equal(await page.locator('.headline').textContent(), '2 orders are possible.');
  assert.deepEqual(await texts(page, '.order mark'), ['the disk wins']);
  const orders = [
    ['the clock wins', 'the disk wins'],
    ['the disk wins', 'the clock wins'],
  ];
  for (const [index, printed] of orders.entries()) {
    await page.getByRole('tab', { name: 'Orders' }).click();
    await press(page, `Step through order ${index + 1}`);
    await inView(page, 'Step through');
    assert.notEqual(await page.getByRole('slider').inputValue(), '1');
    assert.deepEqual(await printedAtTheEnd(page), printed);
  }
  assert.deepEqual(await printedAtTheEnd(await exported(page)), orders[1]);
});

onPage('a failing order is shown, marked in the code and exported', async (page) => {
  await pick(page, 'Lost update');
  await press(page, 'Show all possible orders');
  assert.match(await page.locator('.headline').textContent(), /of them fail/);
  const count = await page.locator('.order').count();
  assert.equal(await (await exported(page)).locator('article').count(), count);

  await page.locator('.order[data-tone=failure] button').first().click();
  await inView(page, 'Step through');
  await page.keyboard.press('Escape');
  assert.match(await page.locator('.cm-line.failed').textContent(), /assert\.equal/);
});

onPage('orders that differ only on standard error are told apart', async (page) => {
  await write(page, "setTimeout(console.error, 1, 'timer'); setImmediate(console.error, 'check');");
  await press(page, 'Show all possible orders');
  assert.equal(await page.locator('.headline').textContent(), '2 orders are possible.');
  assert.deepEqual(await texts(page, '.order mark.stderr'), ['check']);
});

onPage('edits outlast another example, a reload, a reset and a second tab', async (page, tabs) => {
  const original = await code(page);
  await write(page, '// mine');
  await pick(page, 'Intervals');
  await page.reload();
  assert.match(await code(page), /setInterval/);
  await pick(page, 'Queues');
  assert.equal(await code(page), '// mine');

  await press(page, 'Reset');
  assert.equal(await code(page), original);
  await page.keyboard.press('Control+z');
  assert.equal(await code(page), '// mine');

  const other = await tabs.newPage();
  await other.goto(ADDRESS);
  await write(other, '// newer');
  await page.locator('.cm-line', { hasText: '// newer' }).waitFor();
  await press(page, 'Run');
  await inView(page, 'Step through');
});

onPage('a memory bomb ends with a message, and the next run works', async (page) => {
  await write(page, 'const all = [];\nfor (;;) all.push(new Uint8Array(5e7));');
  await press(page, 'Run');
  assert.match(await page.locator('.problem p').textContent(), /512 MB of memory/);
  await write(page, "console.log('again')");
  await press(page, 'Run');
  assert.deepEqual(await printedAtTheEnd(page), ['again']);
  assert.deepEqual(await texts(page, '.problem'), ['']);
});

onPage(
  'without its token the page says what to do, and takes one later',
  async (page) => {
    assert.match(await page.getByRole('alert').textContent(), /address that gyre serve printed/);
    await press(page, 'Run');
    await page.getByText('The token is missing').waitFor();
    await page.goto(ADDRESS);
    await page.waitForURL(`${origin}/`);
    await press(page, 'Run');
    await inView(page, 'Step through');
  },
  { address: origin },
);

onPage(
  'it fits a phone, names its controls, and shares its theme with the viewer',
  async (page) => {
    const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    const ink = (selector) => page.locator(selector).evaluate((e) => getComputedStyle(e).color);
    await page.getByRole('combobox', { name: 'Example' }).selectOption('timer-or-immediate');
    assert.equal(await overflows(), false);
    await press(page, 'Show all possible orders');
    await press(page, 'Step through order 2');
    await inView(page, 'Step through');
    assert.equal(await overflows(), false);
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|tab|combobox)$/m);

    const dark = await ink('body');
    await press(page, 'Switch between light and dark');
    const light = await ink('body');
    assert.notEqual(light, dark);
    assert.equal(await ink('.sentence'), light);
    await page.reload();
    assert.equal(await ink('body'), light);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: 'dark' },
);
