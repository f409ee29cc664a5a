'use strict';
const assert = require('assert');
const { on, once } = require('events');
const fs = require('fs');
const { make, test } = require('./scratch');

/** Makes a change, and waits for the event that should tell of it. */
async function expect(watcher, expected, change) {
  const events = on(watcher, 'change');
  change();
  for await (const event of events) if (event.join(' ') === expected) return;
}

test('a directory tells of entries that come, change and go', async () => {
  const watcher = fs.watch('.');
  await expect(watcher, 'rename a', () => fs.writeFileSync('a', ''));
  await expect(watcher, 'change a', () => fs.promises.appendFile('a', 'x'));
  await expect(watcher, 'rename b', () => fs.renameSync('a', 'b'));
  await expect(watcher, 'rename b', () => fs.unlinkSync('b'));
  watcher.close();
  await once(watcher, 'close');
});

test('a file hears nothing of its neighbours', async () => {
  make('a');
  const watcher = fs.watch('a');
  make('b', 'a');
  assert.deepStrictEqual(await once(watcher, 'change'), ['change', 'a']);
  watcher.close();
});

test('a recursive watch follows new directories, bar those that it ignores', async () => {
  make('old/a', 'skipped/');
  const names = [];
  const watcher = fs.watch('.', { recursive: true, ignore: 'skipped' }, (type, name) =>
    names.push(name),
  );
  await expect(watcher, 'change old/a', () => make('skipped/a', 'old/a'));
  await expect(watcher, 'rename new/deep/b', () => make('new/deep/b'));
  await expect(watcher, 'change new/deep/b', () => make('new/deep/b'));
  watcher.close();
  assert.ok(!names.includes('skipped/a'));
});

test('the promise form yields events until it is aborted', async () => {
  const controller = new AbortController();
  const events = fs.promises.watch('.', { signal: controller.signal });
  const first = events.next();
  fs.mkdirSync('a');
  assert.deepStrictEqual({ ...(await first).value }, { eventType: 'rename', filename: 'a' });
  const second = events.next();
  controller.abort();
  await assert.rejects(second, { name: 'AbortError' });
});

test('watching what is missing throws', () => {
  assert.throws(() => fs.watch('missing'), {
    code: 'ENOENT',
    syscall: 'watch',
    filename: 'missing',
  });
});

test('watchFile tells of a file that is missing, appears and grows', async () => {
  const watcher = fs.watchFile('a', { interval: 5 }, () => {});
  const sizes = async () => (await once(watcher, 'change')).map((stats) => stats.size);
  assert.deepStrictEqual(await sizes(), [0, 0]);
  fs.writeFileSync('a', 'x');
  assert.deepStrictEqual(await sizes(), [1, 0]);
  fs.appendFileSync('a', 'yz');
  assert.deepStrictEqual(await sizes(), [3, 1]);
  fs.unwatchFile('a');
  await once(watcher, 'stop');
});
