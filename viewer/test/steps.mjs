// Stepping through a trace: the queues, the controls, the keys and the look.
import assert from 'node:assert/strict';
import { assertReadable, focused, litLine, PHONE, press, printed, PROJECTOR } from './browser.mjs';
import { sentence, step, stepUntil, style, text, texts } from './browser.mjs';
import { onPage } from './pages.mjs';

/** Returns what each queue that is not empty holds, by what its callbacks print. */
async function queues(page) {
  const held = {};
  for (const queue of ['nextTick', 'promise', 'timers', 'io', 'check', 'close', 'waiting']) {
    const names = await texts(page, `[data-queue=${queue}] .what`);
    if (names.length > 0) held[queue] = names.map((name) => name.replace(/^log\('(.*)'\)$/, '$1'));
  }
  return held;
}

async function skipCallbacks(page, count) {
  for (let i = 0; i < count; i++) await page.keyboard.press('Shift+ArrowRight');
}

onPage('a tick runs between two timers', 'between-timers.html', async (page) => {
  const timers = ['timer 1', 'timer 2', 'timer 3'];
  const promise = ['promise 1', 'promise 2', 'promise 3'];
  const nextTick = ['tick 1', 'tick 2', 'tick 3'];
  await stepUntil(page, /main script is done/);
  assert.deepEqual(await queues(page), { nextTick, promise, waiting: timers });
  await stepUntil(page, /3 timers are due/);
  assert.deepEqual(await queues(page), { nextTick, promise, timers });
  assert.deepEqual(await texts(page, '.stack li'), []);

  await skipCallbacks(page, 2);
  await stepUntil(page, /is done/);
  assert.deepEqual(await queues(page), { nextTick: ['tick 3', 'tick in tick'], promise, timers });

  await skipCallbacks(page, 5);
  assert.deepEqual(await queues(page), { nextTick: ['tick in promise'], timers });
  assert.match(await sentence(page), /promise queue drains to its end/);

  await stepUntil(page, /timers phase runs the timers/);
  assert.deepEqual(await queues(page), { timers });
  assert.deepEqual(await texts(page, '.lane[aria-current=step] h3'), ['Timers']);

  await skipCallbacks(page, 2);
  await stepUntil(page, /is done/);
  assert.deepEqual(await queues(page), { nextTick: ['tick in timer'], timers: ['timer 3'] });

  await skipCallbacks(page, 1);
  assert.equal(await sentence(page), 'The nextTick queue drains before the next timer.');
  assert.deepEqual(await queues(page), { timers: ['timer 3'] });

  await page.keyboard.press('End');
  assert.deepEqual(await queues(page), {});
  assert.deepEqual((await printed(page)).slice(-4), [
    'timer 1',
    'timer 2',
    'tick in timer',
    'timer 3',
  ]);
});

onPage('output leads to its step and its causes', 'between-timers.html#step=999', async (page) => {
  await page.getByRole('button', { name: 'tick in timer' }).click();
  assert.match(await litLine(page), /tick in timer/);
  assert.deepEqual(await texts(page, '.causes .what'), [
    "log('tick in timer')",
    "log('timer 2')",
    'main script',
  ]);
  assert.equal((await printed(page)).at(-1), 'tick in timer');
  await page.getByLabel('show what is to come').check();
  assert.deepEqual(await texts(page, '.write.later'), ['timer 3']);
  await page.locator('.causes button').last().click();
  assert.equal(await litLine(page), 'setTimeout(() => {');
});

onPage(
  'the controls move, and the address follows',
  'between-timers.html#step=20',
  async (page) => {
    const at20 = [await sentence(page), await queues(page)];
    await page.getByRole('button', { name: 'Next callback' }).click();
    await page.getByRole('button', { name: 'Previous step' }).click();
    await page.getByRole('slider').fill('40');
    await page.waitForURL(/#step=40$/);
    await page.keyboard.press('Shift+ArrowLeft');
    assert.match(await sentence(page), /queue/);
    assert.ok((await step(page)) < 40);
    await page.evaluate(() => (location.hash = '#step=20'));
    await page.getByText('20 /').waitFor();
    assert.deepEqual([await sentence(page), await queues(page)], at20);
  },
);

onPage('it plays at the chosen speed, and pauses', 'between-timers.html', async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByLabel('Speed').selectOption('2');
  await page.getByRole('button', { name: 'Play' }).click();
  await page.clock.runFor(2300);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.clock.runFor(5000);
  assert.equal(await step(page), 5);
});

onPage('it follows the run through files and I/O', 'files.html', async (page) => {
  await stepUntil(page, /load.js:4 starts I\/O/);
  assert.equal(
    await text(page, '.source [aria-pressed=true]').then((name) => name.split('/').at(-1)),
    'load.js',
  );
  assert.deepEqual(await texts(page, '.frame .what'), ['load', '(top level)']);
  assert.deepEqual(await queues(page), { waiting: ['readFile: open files.js (1 of 4)', 'late'] });
  await stepUntil(page, /has finished/);
  assert.deepEqual(await queues(page), {
    io: ['readFile: open files.js (1 of 4)'],
    waiting: ['late'],
  });
  await stepUntil(page, /because setTimeout 50 ms \(files.js:3\) keeps the loop alive/);
  await stepUntil(page, /timer is due/);
  assert.equal(await text(page, '.clock b'), '50 ms');
});

onPage('an error is shown at its line', 'throws.html', async (page) => {
  await stepUntil(page, /TypeError: no such user/);
  assert.match(await litLine(page), /throw new TypeError/);
  await page.keyboard.press('End');
  assert.match(await sentence(page), /1 callback never ran \(exit code 1\)/);
});

onPage('a limit is announced from the first step', 'starves.html', async (page) => {
  await page.getByRole('button', { name: /starved 1 timer.*line 3/ }).click();
  assert.deepEqual(await queues(page), { nextTick: ['spin'], timers: ['never'] });
});

onPage('markup and escapes stay text', 'hostile.html', async (page) => {
  await stepUntil(page, /check queue/);
  assert.match((await queues(page)).check[0], /^<img src=x/);
  await stepUntil(page, /<i>error<\/i>/);
  assert.deepEqual(await printed(page), ['</script><b>bold</b> red']);
  assert.match((await texts(page, '.listing li'))[0], /^\/\/ <\/script><script>/);
  assert.equal(await page.locator('img, .write b, .sentence i').count(), 0);
  assert.equal(await page.evaluate(() => window.attacked), undefined);
});

onPage('a long trace is right far from its start', 'long.html#step=999999', async (page) => {
  await page.getByRole('button', { name: '4950', exact: true }).click();
  assert.equal(await text(page, '[data-queue=check] .size'), '50');
  assert.equal((await printed(page)).at(-1), '4950');
  assert.ok((await page.locator('.gyre *').count()) < 1000);
});

onPage('several traces share a page', 'tabs.html', async (page) => {
  await page.getByRole('button', { name: '"<between-timers>' }).click();
  await page.getByRole('heading', { name: 'between-timers.js' }).waitFor();
  assert.equal((await queues(page)).nextTick.length, 3);
});

onPage('a truncated trace is named as such', 'truncated.html', async (page) => {
  assert.match(await page.getByRole('alert').textContent(), /truncated/);
});

const sliding = (page) =>
  page.getByRole('button', { name: 'Next step' }).evaluate((next) => {
    next.click();
    return next.getRootNode().getAnimations().length > 0;
  });
const paper = (page) => style(page, '#gyre .gyre', 'backgroundColor');

onPage('callbacks slide, and a theme lasts', 'between-timers.html', async (page) => {
  assert.equal(await sliding(page), true);
  assert.equal(await paper(page), 'rgb(244, 243, 239)');
  await press(page, 'Switch between light and dark');
  await page.reload();
  assert.equal(await paper(page), 'rgb(14, 17, 23)');
});

onPage(
  'a key on a control keeps the focus, and steps',
  'between-timers.html#step=999',
  async (page) => {
    await page.getByRole('button', { name: 'tick in timer' }).press('Enter');
    assert.equal(await focused(page), 'tick in timer');
    await page.locator('.causes button').nth(1).press('Enter');
    assert.match(await focused(page), /timer 2/);
    assert.match(await sentence(page), /Line 4 puts a callback in the nextTick queue/);

    const before = await step(page);
    await page.getByLabel('Speed').selectOption('2');
    await page.getByLabel('Speed').press('ArrowRight');
    assert.deepEqual(
      [await step(page), await page.getByLabel('Speed').inputValue()],
      [before + 1, '2'],
    );
  },
);

for (const viewport of [PROJECTOR, PHONE]) {
  onPage(
    `it can be read at a width of ${viewport.width}, dark and with reduced motion`,
    'serves.html',
    async (page) => {
      assert.equal(await sliding(page), false);
      assert.equal(await paper(page), 'rgb(14, 17, 23)');
      assert.equal(await page.getByRole('group', { name: /queue$/ }).count(), 6);
      await stepUntil(page, /Line 6 prints/);
      const cut = (names) =>
        names
          .filter((name) => name.scrollHeight > name.clientHeight + 4)
          .map((name) => name.textContent);
      assert.deepEqual(await page.locator('.what').evaluateAll(cut), []);
      for (const view of ['Queues', 'Timeline', 'Report']) {
        await press(page, view);
        await assertReadable(page);
        assert.equal(await page.getByRole('button', { name: /^$/ }).count(), 0);
      }
    },
    { viewport, colorScheme: 'dark', reducedMotion: 'reduce' },
  );
}
