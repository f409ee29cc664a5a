// The page of a search in Firefox.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { inFirefox } from './firefox.mjs';

const RACE = `${pathToFileURL(process.env.PAGES)}/race.html`;
const CARD = '[aria-label="Step through outcome 2"]';

inFirefox('keys keep the focus, and Back retraces the way', RACE, async (hands) => {
  const { page, until, find, back, step, key, focusIsOn } = hands;
  const isAt = (trace) =>
    until(
      (wanted) =>
        location.hash.startsWith(`#trace=${wanted}&step=`) &&
        document.querySelector('.traces [aria-pressed=true]').textContent.includes(wanted) &&
        Math.abs(document.querySelector('.stage').getBoundingClientRect().top) < 2,
      trace,
    );
  await key(CARD, 'Enter');
  await isAt(2);
  const opened = await step();
  await key('select', 'ArrowRight');
  assert.equal(await step(), opened + 1);
  assert.equal(await (await find('select')).evaluate((speed) => speed.value), '1');

  await page.keyboard.press('End');
  await key('.write', 'Enter');
  await focusIsOn('.write');
  await key('.causes li:last-child button', 'Enter');
  await focusIsOn('.causes button');
  await key('.traces nav button', 'Enter');
  await isAt(1);
  await focusIsOn('.traces nav button:first-child');

  await back();
  await isAt(2);
  await back();
  await focusIsOn(CARD);
  await until(() => scrollY < innerHeight);
});
