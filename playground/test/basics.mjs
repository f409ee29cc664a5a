// Editing, running, searching and exporting.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import {
  assertReadable,
  PHONE,
  press,
  PROJECTOR,
  sentence,
  style,
  texts,
} from '../../viewer/test/browser.mjs';
import { ADDRESS, code, exported, inView, onPage, origin, output, pick } from './playground.mjs';
import { printedAtTheEnd, write } from './playground.mjs';

const EXAMPLES = new URL('../../examples/', import.meta.url);

onPage('each example runs, and prints what its file says', async (page) => {
  const files = readdirSync(EXAMPLES).filter((file) => /\.[jt]s$/.test(file));
  const unseen = new Set(files.map((file) => readFileSync(new URL(file, EXAMPLES), 'utf8')));
  for (const entry of (await page.locator('.entry').all()).slice(1)) {
    await entry.click();
    const shown = await code(page);
    const file = [...unseen].find((text) => text.startsWith(`${shown}\n// Prints`));
    assert.ok(unseen.delete(file), shown);
    await press(page, 'Run');
    await inView(page, 'Step through');
    const lines = (await printedAtTheEnd(page)).flatMap((write) => write.split('\n'));
    assert.deepEqual(lines, file.match(/(?<=^\/\/ {3}).*/gm));
    await page.keyboard.press('Escape');
  }
  assert.equal(unseen.size, 0);
});

onPage('the keyboard alone edits, runs and steps', async (page) => {
  await write(page, 'set');
  await page.keyboard.type("Immediate(() => console.log('<b>late</b>'))");
  await page.keyboard.press('Control+Enter');
  await page.getByText('exit code 0', { exact: true }).waitFor();
  for (const key of ['Escape', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await inView(page, 'Step through');
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.getByRole('slider').inputValue(), '2');
  await page.keyboard.press('End');
  assert.deepEqual(await texts(page, '.write'), ['<b>late</b>']);

  await page.keyboard.press('Escape');
  await page.keyboard.type(';');
  assert.equal(await code(page), "setImmediate(() => console.log('<b>late</b>'));");
  assert.deepEqual(await output(page), ['<b>late</b>']);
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

onPage('each outcome opens in the step-through page, where the schedules part', async (page) => {
  await pick(page, 'Timer or read');
  await press(page, 'Find all outcomes');
  assert.equal(await page.locator('.headline').textContent(), '2 outcomes; none fails.');
  assert.deepEqual(await texts(page, '.outcome mark'), ['the disk wins']);
  const outcomes = [
    ['the clock wins', 'the disk wins'],
    ['the disk wins', 'the clock wins'],
  ];
  for (const [index, printed] of outcomes.entries()) {
    await page.getByRole('tab', { name: 'Outcomes' }).click();
    await press(page, `Step through outcome ${index + 1}`);
    await inView(page, 'Step through');
    assert.notEqual(await page.getByRole('slider').inputValue(), '1');
    if (index > 0) assert.match(await sentence(page), /^A delay/);
    assert.deepEqual(await printedAtTheEnd(page), printed);
  }
  assert.deepEqual(await printedAtTheEnd(await exported(page)), outcomes[1]);
});

onPage('a failing outcome is shown, marked in the code and exported', async (page) => {
  await pick(page, 'Lost update');
  await press(page, 'Find all outcomes');
  assert.match(await page.locator('.headline').textContent(), /; \d fail/);
  const count = await page.locator('.outcome').count();
  assert.equal(await (await exported(page)).locator('article').count(), count);

  await page.locator('article[data-tone=failure] button').first().click();
  await inView(page, 'Step through');
  await page.keyboard.press('Escape');
  assert.match(await page.locator('.cm-line.failed').textContent(), /assert\.equal/);
});

onPage('outcomes that differ only on standard error are told apart', async (page) => {
  await write(page, "setTimeout(console.error, 1, 'timer'); setImmediate(console.error, 'check');");
  await press(page, 'Find all outcomes');
  assert.equal(await page.locator('.headline').textContent(), '2 outcomes; none fails.');
  assert.deepEqual(await texts(page, '.outcome mark.stderr'), ['check']);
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

for (const viewport of [PROJECTOR, PHONE]) {
  onPage(
    `it can be read at a width of ${viewport.width}, and shares its theme with the viewer`,
    async (page) => {
      await write(
        page,
        `setTimeout(console.log, 0, '${'long'.repeat(18)}'); setImmediate(() => a${'b'.repeat(70)});`,
      );
      await press(page, 'Find all outcomes');
      await inView(page, 'Outcomes');
      await assertReadable(page);
      const isCut = (all) => all.some((each) => each.scrollWidth > each.clientWidth);
      assert.equal(await page.locator('.outcome *').evaluateAll(isCut), false);
      await press(page, 'Step through outcome 1');
      await inView(page, 'Step through');
      await assertReadable(page);
      assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|tab|combobox)$/m);

      const dark = await style(page, 'body', 'color');
      await press(page, 'Switch between light and dark');
      const light = await style(page, 'body', 'color');
      assert.notEqual(light, dark);
      assert.equal(await style(page, '.sentence', 'color'), light);
      await page.keyboard.press('Escape');
      await assertReadable(page);
      assert.equal(await page.locator('.output .scroller, .explanation').evaluateAll(isCut), false);
      await page.reload();
      assert.equal(await style(page, 'body', 'color'), light);
    },
    { viewport, hasTouch: true, colorScheme: 'dark' },
  );
}
