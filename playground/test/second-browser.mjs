// The playground in Firefox.
import assert from 'node:assert/strict';
import { inFirefox } from '../../viewer/test/firefox.mjs';
import { ADDRESS, RACE } from './playground.mjs';

const CARD = '[aria-label="Step through outcome 2"]';

inFirefox('typing goes on, and Back retraces the views', ADDRESS, async (hands) => {
  const { page, find, back, step, key, focusIsOn } = hands;
  const editor = await find('.cm-content');
  async function withControl(name) {
    await page.keyboard.down('Control');
    await page.keyboard.press(name);
    await page.keyboard.up('Control');
  }
  await editor.focus();
  await withControl('a');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(RACE);
  await withControl('Enter');
  await find('.output pre');
  await page.keyboard.type(' // more');
  assert.equal(await editor.evaluate((code) => code.textContent), `${RACE} // more`);

  await key('.actions button:last-child', 'Enter');
  await key(CARD, 'Enter');
  const opened = await step();
  await page.keyboard.press('ArrowRight');
  assert.equal(await step(), opened + 1);
  await back();
  await focusIsOn(CARD);
  await back();
  await focusIsOn('.cm-content');
});
