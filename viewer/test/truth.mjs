// What the page says of a run is what happened.
import assert from 'node:assert/strict';
import { litLine, press, printed, sentence, stepUntil, style, text, texts } from './browser.mjs';
import { onPage } from './pages.mjs';

const loopStatus = (page) => text(page, '.loop > header .aside');

onPage('a listener was scheduled where it was added', 'serves.html#step=9999', async (page) => {
  for (const [output, line] of Object.entries({ end: 7, data: 6 })) {
    await press(page, output);
    assert.equal(await text(page, '.stack .base .unseen'), `, scheduled at line ${line}`);
    assert.equal((await texts(page, '.causes .at'))[0], String(line));
  }
});

onPage('an interval is set again only after it has run', 'stuck.html', async (page) => {
  const said = await stepUntil(page, /set again/);
  assert.match(
    said.join('\n'),
    /Line 4 sets a timer[^]*runs the next timer[^]*runs the next timer/,
  );
});

onPage('files of one name are told apart', 'namesakes.html', async (page) => {
  await stepUntil(page, /main script is done/);
  const places = await texts(page, '[data-queue=check] .place');
  assert.match(places.join(), /a\/index.js:1,.*b\/index.js:1$/);
});

onPage('nothing drains after process.exit', 'exits.html', async (page) => {
  const said = await stepUntil(page, /exit code 0/);
  assert.match(said.at(-2), /cut short by process.exit\(\): the process exits/);
  assert.doesNotMatch(said.join(), /drain next/);
});

onPage('a module that awaits is not done', 'awaits.html', async (page) => {
  const said = await stepUntil(page, /prints/);
  assert.match(said.join('\n'), /The main script waits at an await/);
  assert.equal(await litLine(page), 'console.log(await later);');
});

onPage('an error that a listener takes is no failure', 'handled.html', async (page) => {
  assert.deepEqual(await texts(page, '.warning'), []);
  await stepUntil(page, /oops/);
  assert.match(await sentence(page), /listener takes the error/);
});

onPage('an uncaught error leads to its line from the first step', 'throws.html', async (page) => {
  await page.getByRole('button', { name: /error at line 3: TypeError: no such user/ }).click();
  assert.match(await sentence(page), /Nothing catches the error/);
  assert.match(await litLine(page), /throw new TypeError/);
});

onPage('what has finished keeps nothing alive', 'files.html', async (page) => {
  await stepUntil(page, /starts I\/O, “readFile: fstat/);
  assert.doesNotMatch(await loopStatus(page), /open/);
  await stepUntil(page, /check phase/);
  assert.match(await loopStatus(page), /kept alive by readFile: fstat/);
});

onPage('a starved run is in the phase where it starved', 'starves.html', async (page) => {
  await page.locator('.warning').click();
  assert.match(await loopStatus(page), /main phase · after the main script/);
  await page.keyboard.press('End');
  assert.equal(await loopStatus(page), 'the process has ended, in the main phase');
});

onPage('the console is as a terminal would be', 'terminal.html', async (page) => {
  await stepUntil(page, /Line 2 prints/);
  assert.deepEqual(await printed(page), ['Loading']);
  await page.keyboard.press('End');
  assert.deepEqual(await printed(page), ['Loading. done', '99%', 'short', '<red> plain', 'new']);
  assert.equal(await style(page, '.write span:text-is("<red>")', 'color'), 'rgb(194, 33, 33)');
  assert.equal(await style(page, '.write span:text("plain")', 'color'), 'rgb(28, 32, 41)');
});

onPage('a trace that an older release wrote opens whole', 'released.html', async (page) => {
  const said = await stepUntil(page, /exit code 0/);
  assert.doesNotMatch(said.join(), /undefined|NaN/);
  assert.notDeepEqual(await printed(page), []);
  await press(page, 'Timeline');
  assert.ok((await page.locator('.bar').count()) > 20);
});
