'use strict';
// real time
// What only the machine's own disk can show.

const assert = require('assert');
const { once } = require('events');
const fs = require('fs');
const { test, text } = require('./scratch');

test('appenders do not tear each other’s writev', async () => {
  const append = async (digit) => {
    const file = await fs.promises.open('log', 'a');
    const line = [...Array(30).fill(Buffer.from(digit.repeat(10))), Buffer.from('\n')];
    for (let i = 0; i < 100; i++) await file.writev(line);
    await file.close();
  };
  await Promise.all(['1', '2', '3'].map(append));
  assert.match(text('log'), /^(?:(\d)\1{299}\n){300}$/);
});

test('times keep their milliseconds, before 1970 too', () => {
  fs.writeFileSync('file', '');
  for (const ms of [1_600_000_000_123, -1500]) {
    fs.utimesSync('file', new Date(ms), new Date(ms));
    assert.strictEqual(fs.statSync('file').mtimeMs, ms);
  }
});

test('a new directory inherits the setgid bit under any umask', () => {
  fs.mkdirSync('team');
  fs.chmodSync('team', 0o2770);
  const before = process.umask(0o002);
  fs.mkdirSync('team/work');
  process.umask(before);
  assert.strictEqual(fs.statSync('team/work').mode & 0o7777, 0o2775);
});

test('a link keeps the bytes of its target', () => {
  const target = Buffer.from('caf\xe9//', 'latin1');
  fs.symlinkSync(target, 'link');
  assert.deepStrictEqual(fs.readlinkSync('link', 'buffer'), target);
});

test('a descriptor has a path, and a file with a hole has few blocks', () => {
  const fd = fs.openSync('sparse', 'w');
  fs.ftruncateSync(fd, 1 << 24);
  const { size, blocks } = fs.statSync(`/dev/fd/${fd}`);
  fs.closeSync(fd);
  assert.strictEqual(size, 1 << 24);
  assert.ok(blocks < 100);
  assert.ok(!fs.existsSync(`/dev/fd/${fd}`));
});

test('a watch follows its file to another name', async () => {
  fs.writeFileSync('first', '');
  const watcher = fs.watch('first');
  fs.renameSync('first', 'second');
  assert.deepStrictEqual(await once(watcher, 'change'), ['rename', 'first']);
  fs.appendFileSync('second', 'more');
  assert.deepStrictEqual(await once(watcher, 'change'), ['change', 'first']);
  watcher.close();
});

test('the working directory follows its own renaming', () => {
  const top = process.cwd();
  fs.mkdirSync('old');
  process.chdir('old');
  fs.renameSync(`${top}/old`, `${top}/new`);
  fs.writeFileSync('note', 'here');
  assert.strictEqual(text(`${top}/new/note`), 'here');
  assert.strictEqual(process.cwd(), `${top}/new`);
});
