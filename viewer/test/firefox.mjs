// Back and the focus differ between browsers, so they are tried in Firefox too.
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';

const FIND = 'command -v firefox-esr || command -v firefox';
const executablePath = spawnSync('sh', ['-c', FIND], { encoding: 'utf8' }).stdout.trim();
const skip = !executablePath && process.env.CI !== 'true' && 'Firefox is not on the PATH.';

/** What the tests do and ask. A selector reaches into the viewer too. */
function handsOn(page) {
  const until = (holds, ...values) => page.waitForFunction(holds, { polling: 50 }, ...values);
  const find = (selector) => page.waitForSelector(`pierce/${selector}`, { visible: true });
  return {
    page,
    until,
    find,
    back: () => page.evaluate(() => history.back()),
    step: async () => (await find('[type=range]')).evaluate((slider) => slider.valueAsNumber),
    async key(selector, name) {
      await (await find(selector)).focus();
      await page.keyboard.press(name);
    },
    focusIsOn: (selector) =>
      until((wanted) => {
        const { activeElement } = document;
        return (activeElement.shadowRoot?.activeElement ?? activeElement).matches(wanted);
      }, selector),
  };
}

export function inFirefox(title, address, body) {
  test(`in Firefox, ${title}`, { skip }, async () => {
    const defaultViewport = { width: 1440, height: 860 };
    const browser = await puppeteer.launch({ browser: 'firefox', executablePath, defaultViewport });
    try {
      const page = await browser.newPage();
      await page.goto(address);
      await body(handsOn(page));
    } finally {
      await browser.close();
    }
  });
}
