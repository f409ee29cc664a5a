// TypeScript, a flaky test, and predictions.
import assert from 'node:assert/strict';
import { litLine, press, printed, text, texts } from '../../viewer/test/browser.mjs';
import { inView, onPage, pick, printedAtTheEnd, RACE, run, write } from './playground.mjs';

async function predict(page, program, guess) {
  await write(page, program);
  await press(page, 'Predict');
  await page.locator('.quiz').waitFor();
  assert.deepEqual(await texts(page, '[role=tab]:enabled'), ['Code']);
  for (const line of guess) await press(page, line);
  await page.keyboard.press('Enter');
}

onPage('TypeScript runs as such, and JavaScript that looks like it does not', async (page) => {
  const programs = {
    'console.log(new Map<string, number>().size)': '0',
    'console.log([1].at(0)!)': '1',
    'console.log(2 as number)': '2',
    'const [a, b, c] = [1, 2, 3]; console.log(a < b, c > (a))': 'true true',
  };
  for (const [program, line] of Object.entries(programs)) {
    await run(page, program);
    assert.deepEqual(await printedAtTheEnd(page), [line]);
    await page.keyboard.press('Escape');
  }
  await run(page, 'let a: number = 1;\nlet b = ;');
  assert.equal(await text(page, '.cm-line.failed'), 'let b = ;');
});

onPage('the flaky test fails in some outcome', async (page) => {
  await pick(page, 'Flaky test');
  await press(page, 'Find all outcomes');
  const failure = page.locator('article[data-tone=failure]').first();
  const searchOn = page.getByRole('button', { name: 'Search on' });
  await failure.or(searchOn).first().waitFor();
  // A slow machine may use up the first search's time on loading the test runner.
  if ((await failure.count()) === 0) await searchOn.click();
  assert.match(await failure.textContent(), /not loaded/);
});

const THREE = `setTimeout(() => console.log('timer'), 5);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('main');`;

onPage('a wrong prediction leads to the first step at which it is wrong', async (page) => {
  await predict(page, THREE, ['main', 'timer', 'Take back timer', 'promise', 'tick', 'timer']);
  await inView(page, 'Step through');
  assert.deepEqual(await printed(page), ['main', 'tick']);
  assert.match(await litLine(page), /nextTick/);
  assert.match(
    await text(page, '.notice'),
    /“promise” as line 2.*“tick”.*still in the promise queue/,
  );
});

onPage('a prediction is right if any schedule prints it', async (page) => {
  await predict(page, THREE, ['main', 'tick', 'promise', 'timer']);
  await page.locator('.output').getByText('Right: that is the order.').waitFor();
  await predict(page, RACE, ['immediate', 'timer']);
  await page.locator('.output').getByText('Node can print that order').waitFor();
});
