// The playground shows only what belongs to the code in the editor, and loses nothing.
import assert from 'node:assert/strict';
import { focused, press, step, text, texts } from '../../viewer/test/browser.mjs';
import { code, exported, inView, onPage, output, pick, printedAtTheEnd } from './playground.mjs';
import { RACE, run, search, write } from './playground.mjs';

const tabsOffered = (page) => texts(page, '[role=tab]:enabled');

onPage('an answer takes no keys from one who types', async (page) => {
  await write(page, RACE);
  await page.keyboard.press('Control+Enter');
  await page.keyboard.type(' // one');
  await page.locator('.output pre').waitFor();
  await page.keyboard.press('Control+Shift+Enter');
  await page.locator('.output .verdict').waitFor();
  await page.keyboard.type(' two');
  assert.equal(await code(page), `${RACE} // one two`);
});

onPage('what resets took comes back after a reload', async (page) => {
  await pick(page, 'Scratchpad');
  for (const program of ['// first', '// second']) {
    await write(page, program);
    await press(page, 'Reset');
  }
  await page.reload();
  await write(page, '// third');
  for (const program of ['// second', '// first', '// third']) {
    await press(page, 'Undo reset');
    assert.equal(await code(page), program);
  }
});

onPage('an edit marks the results as old, and another example clears them', async (page) => {
  await run(page, RACE);
  await inView(page, 'Step through');
  await press(page, 'Find all outcomes');
  await inView(page, 'Outcomes');
  await page.keyboard.press('Escape');
  await page.keyboard.type(' // edited');
  assert.equal(await text(page, '.output .badge'), 'before your edit');
  for (const name of ['Step through', 'Outcomes']) {
    await page.getByRole('tab', { name }).click();
    assert.match(await text(page, '.outdated'), /before your edit/);
  }
  await press(page, 'Update');
  await inView(page, 'Outcomes');
  assert.equal(await text(page, '.outdated'), '');
  assert.deepEqual(await tabsOffered(page), ['Code', 'Outcomes']);

  await page.keyboard.press('Escape');
  await pick(page, 'Intervals');
  assert.deepEqual(await tabsOffered(page), ['Code']);
  assert.deepEqual(await texts(page, '.output :is(pre, .badge, .verdict)'), []);
});

onPage('an export is what is in view, at its step', async (page) => {
  await search(page, RACE);
  await press(page, 'Step through outcome 2');
  await inView(page, 'Step through');
  await page.keyboard.press('ArrowRight');
  const shown = await step(page);
  await page.keyboard.press('Escape');
  assert.deepEqual(await output(page), ['immediate', 'timer']);
  const file = await exported(page);
  assert.equal(await step(file), shown);
  assert.deepEqual(await printedAtTheEnd(file), ['immediate', 'timer']);

  await write(page, "console.log('</script>')");
  assert.deepEqual(await printedAtTheEnd(await exported(page)), ['</script>']);
});

onPage('Back goes to the view before, and to the button that left it', async (page) => {
  await search(page, RACE);
  await press(page, 'Step through outcome 2');
  await inView(page, 'Step through');
  await page.goBack();
  await inView(page, 'Outcomes');
  assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'Step through outcome 2');
  await page.goBack();
  await inView(page, 'Code');
  assert.equal(await focused(page), RACE);
  await page.goForward();
  await inView(page, 'Outcomes');
});
