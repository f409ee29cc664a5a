// The page of `gyre test`, for a file with a steady test and a flaky one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertReadable, browser, PHONE, press, text, texts } from './browser.mjs';

test("a flaky test's two runs open side by side", async () => {
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(`${pathToFileURL(process.env.PAGES)}/suite.html`);
  assert.equal(await text(page, '.headline'), '2 tests: 1 steady, 1 flaky.');
  assert.match(await text(page, '.outcome h2'), /^races <\/script> &/);
  await assertReadable(page);

  await page.setViewportSize({ width: 1440, height: 860 });
  await press(page, 'Open both runs');
  await page.locator('.sentence').nth(1).waitFor();
  const [passing, failing] = await texts(page, '.sentence');
  assert.match(passing, /I\/O/);
  assert.match(failing, /timer/);

  await press(page, '← All tests');
  assert.equal(await page.locator('dialog').isVisible(), false);
  await page.close();
});
