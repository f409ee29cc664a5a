// Long work can be stopped, and each limit is named truly.
import assert from 'node:assert/strict';
import { press, text, texts } from '../../viewer/test/browser.mjs';
import { BIG, exported, inView, onPage, output, printedAtTheEnd, run } from './playground.mjs';
import { search, write } from './playground.mjs';

const SPIN = 'while (true) Math.random();';

onPage('work can be stopped, replaced or left behind', async (page) => {
  const leaves = [() => press(page, 'Stop'), () => page.reload(), () => {}];
  // The server has room for four jobs, so this many would be refused if they ran on.
  for (const leave of [...leaves, ...leaves]) {
    await write(page, SPIN);
    const taken = page.waitForResponse(/run|search/);
    await press(page, leave === leaves[1] ? 'Find all outcomes' : 'Run');
    await taken;
    await leave();
  }
  await run(page, "console.log('next')");
  assert.deepEqual(await printedAtTheEnd(page), ['next']);
  assert.equal(await page.getByRole('button', { name: 'Stop' }).count(), 0);
});

onPage('one long operation is marked, with what was printed before it', async (page) => {
  await run(page, "console.log('OLD')");
  await inView(page, 'Step through');
  await page.keyboard.press('Escape');
  await run(page, "console.log('NEW');\n(7n ** 200000000n).toString();");
  assert.deepEqual(await texts(page, '.output :is(pre, .badge)'), []);
  assert.match(await text(page, '.cm-line.failed'), /7n/);
  assert.deepEqual(await output(page), ['NEW']);
  assert.equal(await text(page, '.output .badge'), 'exit code 124');
});

onPage('a memory bomb ends with a message, and the next run works', async (page) => {
  // Filling the heap piece by piece would race with the limit on time.
  await run(page, 'const all = [];\nfor (;;) all.push(new Uint8Array(6e8));');
  assert.match(await text(page, '#code .explanation'), /memory/);
  await run(page, "console.log('again')");
  assert.deepEqual(await printedAtTheEnd(page), ['again']);
  assert.deepEqual(await texts(page, '#code .explanation'), []);
});

onPage('many short lines meet a limit on writes', async (page) => {
  await run(page, '// first\nfor (let i = 0; i <= 10000; i++) console.log(i);');
  assert.match(await text(page, '#code .explanation'), /10,000 writes/);
  assert.match(await text(page, '.cm-line.failed'), /console.log/);
});

onPage('a search names its limit, an error and the seed', async (page) => {
  const cases = [
    [
      'let n = 0;\n(function next() { if (++n < 20000) setImmediate(next); })();',
      /10,000 callbacks[^]*main.js:2/,
    ],
    ['// first\nlet x = ;', /SyntaxError[^]*main.js:2/],
    ["console.log(Math.random() < 0.5 ? 'heads' : 'tails');", /same numbers in every schedule/],
  ];
  for (const [program, truth] of cases) {
    await search(page, program);
    assert.match(await text(page, '.outcomes'), truth);
    assert.doesNotMatch(await text(page, '.outcomes'), /never ends|was exhaustive/);
    await page.keyboard.press('Escape');
  }
});

onPage(
  'a large search shows its headline, goes on, and is exported as it is',
  async (page) => {
    const schedules = async () =>
      Number(/([\d,]+) schedule/.exec(await text(page, '#outcomes .verdict'))[1].replace(',', ''));
    // The hash keeps a quick machine from finding as many outcomes as a search keeps.
    await search(page, `${BIG} require('crypto').pbkdf2Sync('a', 'b', 1e5, 32, 'sha256');`);
    const [first, cards] = [await schedules(), await texts(page, '.outcome pre')];
    await page.getByRole('button', { name: 'Search on' }).focus();
    await page.locator('#outcomes').evaluate((pane) => (pane.scrollTop = 300));
    const answered = page.waitForEvent('requestfinished');
    await page.keyboard.press('Enter');
    await answered;
    await page.locator('.progress:empty').waitFor({ state: 'attached' });
    assert.ok((await schedules()) > first);
    assert.match(await text(page, '#outcomes .verdict'), /schedules in \d\d/);
    assert.equal(await page.locator('#outcomes').evaluate((pane) => pane.scrollTop), 0);
    const more = await texts(page, '.outcome pre');
    assert.deepEqual(
      cards.filter((card) => !more.includes(card)),
      [],
    );

    const file = await exported(page);
    assert.equal(await text(file, '.verdict > div'), await text(page, '#outcomes .verdict > div'));
    assert.deepEqual(await texts(file, '.outcome pre'), more);
  },
  { viewport: { width: 700, height: 500 } },
);
