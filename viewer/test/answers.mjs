// The report, the timeline, the search and the filter.
import assert from 'node:assert/strict';
import { litLine, press, sentence, step, stepUntil, text, texts } from './browser.mjs';
import { onPage } from './pages.mjs';

onPage('the report leads to what keeps the loop alive', 'stuck.html', async (page) => {
  await press(page, 'Report');
  assert.match(await text(page, '.report [data-key=phases]'), /poll/);
  await page.locator('.report [data-key=promises] button').first().click();
  assert.match(await litLine(page), /new Promise/);
  await page.locator('.report [data-key=alive] button').first().click();
  assert.match(await litLine(page), /heartbeat/);
});

onPage(
  'the timeline zooms about the step, and a bar leads to its own',
  'long.html',
  async (page) => {
    const named = () => texts(page, '.bars[data-tone=check] .bar:not(:empty)');
    await page.keyboard.press('End');
    await press(page, 'Timeline');
    assert.deepEqual(await named(), []);
    assert.ok((await page.locator('.bar').count()) < 1000);
    for (let i = 0; i < 9; i++) await page.locator('.plot').press('+');
    assert.equal(await text(page, '.chart .aside'), '512×');
    assert.equal((await named())[0], 'log(i)');
    await page.locator('.bar[title="4999"]').click();
    assert.equal(await text(page, '.finder [aria-current] .what'), '4999');

    await page.mouse.wheel(0, 400);
    await page.getByText('128×').waitFor();
    await press(page, 'Show the whole run');
    assert.equal(await text(page, '.chart .aside'), '1×');
  },
);

onPage('by the clock, a wait has its width', 'files.html', async (page) => {
  await press(page, 'Timeline');
  await page.getByLabel('by the clock').check();
  const wait = await page.locator('.bar[title="poll · 49 ms"]').boundingBox();
  assert.ok(wait.width > 0.9 * (await page.locator('.plot').boundingBox()).width);
});

onPage('the search finds names, places and output', 'files.html', async (page) => {
  const found = () => texts(page, '.finder .what');
  await page.keyboard.press('/');
  await page.keyboard.type('LOAD.js:4 fstat');
  assert.deepEqual(await found(), ['readFile: fstat files.js (2 of 4)']);
  assert.equal(await step(page), 1);
  await page.getByRole('searchbox').fill('late');
  assert.deepEqual(await found(), ["log('late')", 'late']);
  await page.keyboard.press('Shift+Enter');
  assert.match(await sentence(page), /files.js:3 prints/);
  await page.keyboard.press('Enter');
  assert.match(await sentence(page), /runs the next timer/);
  await page.getByRole('searchbox').fill('(');
  await page.getByRole('searchbox').fill('<nowhere>');
  assert.equal(await text(page, '.finder .aside'), '0 results');
});

onPage('the filter passes over what is not the user’s', 'serves.html', async (page) => {
  const all = await stepUntil(page, /Line 7 prints/);
  await page.keyboard.press('Home');
  await page.getByLabel('only my code').check();
  const own = await stepUntil(page, /Line 7 prints/);
  assert.ok(own.length < all.length / 2);
  assert.match(own.join('\n'), /Line 6 prints/);
  await press(page, 'Timeline');
  assert.deepEqual(await texts(page, '.finder .internal'), []);
  assert.ok((await texts(page, '.finder .what')).includes('listening'));
});

onPage('a worker has a loop of its own to step through', 'threads.html', async (page) => {
  await press(page, 'worker 1');
  await stepUntil(page, /Line 3 puts a callback in the check queue/);
  assert.deepEqual(await texts(page, '[data-queue=check] .what'), ['inTheWorker']);
  await press(page, 'main thread');
  assert.equal(await step(page), 1);
});
