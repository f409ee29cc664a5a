'use strict';
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { promisify } = require('util');
const { make, test, text } = require('./scratch');

const tree = (root) => fs.readdirSync(root, { recursive: true }).sort();

test('readdir sorts names by their bytes, and tells types', () => {
  make('b/', 'B', '😀', '～');
  fs.symlinkSync('b', 'a');
  assert.deepStrictEqual(fs.readdirSync('.'), ['B', 'a', 'b', '～', '😀']);
  const [file, link, directory] = fs.readdirSync('.', { withFileTypes: true });
  assert.ok(file.isFile() && link.isSymbolicLink() && directory.isDirectory());
  assert.strictEqual(file.parentPath, '.');
});

test('a name that is not UTF-8 can be made, listed and removed', () => {
  const name = Buffer.from([0x61, 0xff, 0x2b]);
  make('d/');
  fs.writeFileSync(Buffer.concat([Buffer.from('d/'), name]), '');
  assert.deepStrictEqual(fs.readdirSync('d', 'buffer'), [name]);
  assert.deepStrictEqual(fs.readdirSync('d'), ['a\ufffd+']);
  fs.rmSync('d', { recursive: true });
  assert.deepStrictEqual(tree('.'), []);
});

test('each recursive listing has its own order', async () => {
  make('a/x/1', 'b/2');
  const options = { recursive: true };
  assert.deepStrictEqual(fs.readdirSync('.', options), ['a', 'b', 'a/x', 'b/2', 'a/x/1']);
  assert.deepStrictEqual(await fs.promises.readdir('.', options), [
    'a',
    'b',
    'b/2',
    'a/x',
    'a/x/1',
  ]);
});

test('a Dir gives each entry once, and closes at the end', async () => {
  make('a/x', 'b', 'c');
  const dir = await fs.promises.opendir('.', { bufferSize: 2, recursive: true });
  const found = await Array.fromAsync(dir, (entry) => path.join(entry.parentPath, entry.name));
  assert.deepStrictEqual(found.sort(), ['a', 'a/x', 'b', 'c']);
  assert.throws(() => dir.readSync(), { code: 'ERR_DIR_CLOSED' });
});

test('a recursive mkdir returns the first directory that it made', () => {
  make('a/');
  assert.strictEqual(fs.mkdirSync('a/b/c/', { recursive: true }), 'a/b');
  assert.strictEqual(fs.mkdirSync('a/b/c', { recursive: true }), undefined);
});

test('mkdtemp gives new names even when Math.random repeats itself', () => {
  const { random } = Math;
  Math.random = () => 0.5;
  const names = [fs.mkdtempSync('t-'), fs.mkdtempSync('t-')];
  Math.random = random;
  assert.match(names[0], /^t-\w{6}$/);
  assert.deepStrictEqual(tree('.'), names.sort());
});

test('realpath drops ".." before following links, and its native form after', async () => {
  make('a/b/');
  fs.symlinkSync('a/b', 'link');
  assert.strictEqual(await promisify(fs.realpath)('link'), path.resolve('a/b'));
  assert.strictEqual(fs.realpathSync('link/..'), process.cwd());
  assert.strictEqual(fs.realpathSync.native('link/..'), path.resolve('a'));
});

test('rm removes a tree, but not what its links lead to', async () => {
  for (const rm of [fs.rmSync, promisify(fs.rm), fs.promises.rm]) {
    make('kept/a', 'gone/a/b', 'gone/c', 'gone/d/');
    fs.symlinkSync('../kept', 'gone/link');
    await rm('gone', { recursive: true });
    await rm('gone', { force: true });
    assert.deepStrictEqual(tree('.'), ['kept', 'kept/a']);
  }
});

test('cp copies a tree through its filter, and keeps what it is told to', async () => {
  make('from/a/b', 'from/skipped', 'from/c', 'to/c');
  fs.symlinkSync('c', 'from/link');
  fs.utimesSync('from/a/b', 5, 5);
  const filter = async (source) => !source.endsWith('skipped');
  await fs.promises.cp('from', 'to', {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    filter,
  });
  assert.deepStrictEqual(tree('to'), ['a', 'a/b', 'c', 'link']);
  assert.deepStrictEqual([text('to/c'), fs.statSync('to/a/b').mtimeMs], ['to/c', 5000]);
  assert.strictEqual(fs.readlinkSync('to/link'), path.resolve('from/c'));
});

test('errorOnExist lets cpSync fill a directory that exists, but not replace a file', () => {
  make('from/a', 'to/');
  const copy = () => fs.cpSync('from', 'to', { recursive: true, force: false, errorOnExist: true });
  copy();
  assert.strictEqual(text('to/a'), 'from/a');
  assert.throws(copy, { code: 'ERR_FS_CP_EEXIST' });
});

test('cp refuses to copy a directory into itself, by any route', async () => {
  make('from/a');
  fs.symlinkSync('from', 'alias');
  for (const to of ['from/inner', 'alias/inner']) {
    await assert.rejects(fs.promises.cp('from', to, { recursive: true }), {
      code: 'ERR_FS_CP_EINVAL',
    });
  }
  assert.throws(() => fs.cpSync('from', 'to'), { code: 'ERR_FS_EISDIR' });
});

test('glob finds what patterns match, and passes over dot files and linked directories', async () => {
  make('a.js', 'lib/b.js', 'lib/c.ts', 'lib/deep/d.js', '.hidden/e.js');
  fs.symlinkSync('lib', 'link');
  const table = [
    ['**/d.js', {}, 'lib/deep/d.js'],
    ['lib/*.{js,ts}', {}, 'lib/b.js lib/c.ts'],
    ['lib/**', { exclude: ['**/deep/**'] }, 'lib lib/b.js lib/c.ts'],
    [['*.js', '.*/*'], {}, '.hidden/e.js a.js'],
    ['*/', { cwd: 'lib' }, 'deep'],
    ['missing/*', {}, ''],
  ];
  for (const [pattern, options, expected] of table) {
    assert.strictEqual(fs.globSync(pattern, options).sort().join(' '), expected);
    const found = await Array.fromAsync(fs.promises.glob(pattern, options));
    assert.strictEqual(found.sort().join(' '), expected);
  }
});
