'use strict';
const assert = require('assert');
const { posix, win32 } = require('path');
const { test } = require('../harness');

const check = (flavour, rows) => () => {
  for (const [name, args, expected] of rows) {
    assert.deepStrictEqual(flavour[name](...args), expected, `${name}(${args})`);
  }
};

test(
  'POSIX paths',
  check(posix, [
    ['normalize', ['a//b/../../../c/'], '../c/'],
    ['normalize', ['/..'], '/'],
    ['join', ['', ''], '.'],
    ['resolve', ['/a', 'b', '/c', '../d'], '/d'],
    ['relative', ['/a/bc', '/a/b/c'], '../b/c'],
    ['dirname', ['/a/b//'], '/a'],
    ['basename', ['/a/b.js/', '.js'], 'b'],
    ['extname', ['.profile'], ''],
    [
      'parse',
      ['/a/b.tar.gz'],
      { root: '/', dir: '/a', base: 'b.tar.gz', ext: '.gz', name: 'b.tar' },
    ],
    ['format', [{ root: '/', name: 'a', ext: 'txt' }], '/a.txt'],
  ]),
);

test(
  'Windows paths',
  check(win32, [
    ['normalize', ['C:/a/../b/'], 'C:\\b\\'],
    ['normalize', ['//./pipe/../a'], '\\\\.\\a'],
    ['normalize', ['a/../??/D:/b'], '.\\??\\D:\\b'],
    ['resolve', ['//./COM7'], '\\\\.\\COM7'],
    ['join', ['//host/share', '..', 'a'], '\\\\host\\share\\a'],
    ['resolve', ['C:\\a', 'D:\\b', 'c:x'], 'c:\\a\\x'],
    ['relative', ['C:\\A\\b', 'c:\\a\\c'], '..\\c'],
    ['relative', ['C:\\a', 'D:\\a'], 'D:\\a'],
    ['isAbsolute', ['C:a'], false],
    ['basename', ['C:a.txt'], 'a.txt'],
  ]),
);

test('win32 keeps the name of a device, and finds routes without a drive', () => {
  assert.strictEqual(win32.normalize('CON:..\\x'), '.\\CON:..\\x');
  assert.strictEqual(win32.normalize('\\\\.\\COM1:\\..\\x'), '\\\\?\\COM1:\\x');
  assert.strictEqual(win32.join('a', 'NUL:', '..'), 'a\\NUL:\\..');
  assert.strictEqual(win32.relative('\\a\\b', '\\c'), '\\c');
  assert.strictEqual(win32.relative('\\a\\b', '\\a\\c'), '..\\c');
});

test('resolve stays relative if process.cwd has been made to', () => {
  const { cwd } = process;
  process.cwd = () => '';
  const resolved = posix.resolve();
  process.cwd = cwd;
  assert.strictEqual(resolved, '.');
});
