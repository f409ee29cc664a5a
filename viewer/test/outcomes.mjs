// The page of a search.
import assert from 'node:assert/strict';
import { assertReadable, focused, PHONE, press, sentence, step, style } from './browser.mjs';
import { text, texts } from './browser.mjs';
import { onPage } from './pages.mjs';

const chosen = (page) => page.locator('.traces [aria-pressed=true]');
const atTheViewer = (page) =>
  page.waitForFunction(
    () => Math.abs(document.querySelector('.stage').getBoundingClientRect().top) < 2,
  );

async function assertAgreement(page, trace) {
  await atTheViewer(page);
  await page.waitForURL(new RegExp(`#trace=${trace}&step=\\d+$`));
  assert.ok(page.url().endsWith(`=${await step(page)}`));
  assert.match(await chosen(page).textContent(), new RegExp(`^Outcome ${trace}`));
  const { x, width } = await chosen(page).boundingBox();
  assert.ok(x >= 0 && x + width <= page.viewportSize().width);
}

onPage('cards keep text as text, and failing tabs are marked', 'race.html', async (page) => {
  assert.match(await text(page, '.headline'), /^\d outcomes; \d fail/);
  assert.equal((await texts(page, '.outcome pre > *'))[0], '<b>stat');
  assert.match((await texts(page, '.explanation'))[0], /<i>too slow<\/i>race.js:7/);
  const failing = await texts(page, 'article[data-tone=failure] h2');
  const marked = (await texts(page, '.traces nav button')).filter((tab) => tab.endsWith('fails'));
  assert.deepEqual(
    marked,
    failing.map((name) => `${name} · fails`),
  );
});

onPage('an outcome opens at its delay, and says it', 'race.html', async (page) => {
  for (const card of (await page.locator('article').all()).slice(1)) {
    await card.getByRole('button').click();
    await assertAgreement(page, (await card.locator('h2').textContent()).split(' ')[1]);
    assert.match(await sentence(page), /^A delay: .*(stalls|finishes|ends)/);
  }
});

onPage(
  'address, tab, step, scroll and focus agree, also on the way back',
  'race.html',
  async (page) => {
    await press(page, 'Step through outcome 2');
    await assertAgreement(page, 2);
    const opened = await step(page);
    await page.keyboard.press('PageDown');
    await page.getByRole('button', { name: 'Outcome 1', exact: true }).press('Enter');
    await assertAgreement(page, 1);
    assert.equal(await focused(page), 'Outcome 1');

    await page.goBack();
    await page.getByText(`${opened + 1} /`).waitFor();
    await assertAgreement(page, 2);
    await page.goBack();
    await page.locator('[aria-label="Step through outcome 2"]:focus').waitFor();
  },
);

onPage(
  'an address opens its outcome and step, on a phone too',
  'race.html#trace=3&step=5',
  async (page) => {
    await assertAgreement(page, 3);
    assert.equal(await step(page), 5);
    await assertReadable(page);
  },
  { viewport: PHONE },
);

onPage('above the viewer, keys scroll', 'race.html', async (page) => {
  const before = await step(page);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('PageDown');
  await page.waitForFunction(() => scrollY > 100);
  assert.equal(await step(page), before);
});

onPage('the theme is the whole page’s, and it lasts', 'race.html', async (page) => {
  const inks = () =>
    Promise.all(['.headline', '.sentence'].map((each) => style(page, each, 'color')));
  const dark = ['rgb(233, 236, 242)', 'rgb(233, 236, 242)'];
  await page
    .getByRole('button', { name: /light and dark/ })
    .last()
    .click();
  await press(page, 'Step through outcome 2');
  assert.deepEqual(await inks(), dark);
  await page.reload();
  assert.deepEqual(await inks(), dark);
});
