// Opens the pages that BrowserTest.java has made.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { browser, DESKTOP } from './browser.mjs';

/** Runs `body` on a page, and fails if the page throws or asks the network for anything. */
export function onPage(title, address, body, options = {}) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    page.setDefaultTimeout(15_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) => request.url().startsWith('file:') || faults.push(request.url()),
    );
    await page.goto(`${pathToFileURL(process.env.PAGES)}/${address}`);
    await page.waitForSelector('.sentence, [role=alert]');
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}
