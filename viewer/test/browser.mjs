// One Chromium for all tests, and what they ask of a page that holds a viewer.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

export const DESKTOP = { width: 1440, height: 860 };
export const PROJECTOR = { width: 1024, height: 768 };
export const PHONE = { width: 390, height: 800 };

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
});
after(() => browser.close());

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const text = (page, selector) => page.locator(selector).textContent();
export const sentence = (page) => text(page, '.sentence');
export const step = (page) => page.getByRole('slider').inputValue().then(Number);
export const printed = (page) => texts(page, '.write:not(.later)');
export const litLine = (page) => text(page, '.listing [aria-current]');
export const focused = (page) => page.locator(':focus').last().textContent();
export const style = (page, selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, key) => getComputedStyle(element)[key], name);

/** Presses → until the sentence matches, and returns the sentences on the way. */
export async function stepUntil(page, wanted) {
  const said = [await sentence(page)];
  while (!wanted.test(said.at(-1))) {
    const before = await step(page);
    await page.keyboard.press('ArrowRight');
    assert.notEqual(await step(page), before, `no step says ${wanted}:\n${said.join('\n')}`);
    said.push(await sentence(page));
  }
  return said;
}

/** Fails if any text is under 13 px, or the page is wider than its window. */
export async function assertReadable(page) {
  const small = await page.locator('body *').evaluateAll((all) =>
    all
      .filter((each) => [...each.childNodes].some((node) => node.nodeValue?.trim()))
      .filter((each) => each.checkVisibility() && !each.closest('.logo'))
      .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 13)
      .map((each) => each.textContent),
  );
  assert.deepEqual(small, []);
  const wide = await page
    .locator('html, .gyre, [role=tabpanel]')
    .evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth));
  assert.equal(wide, false);
}
