'use strict';
const assert = require('assert');
const fs = require('fs');
const { make, test } = require('./scratch');

const { O_DIRECTORY, O_NOFOLLOW, COPYFILE_EXCL } = fs.constants;

const FAILURES = [
  ['ENOENT open', 'readFile', 'missing'],
  ['ENOENT open', 'readFile', ''],
  ['ENOTDIR open', 'readFile', 'file/'],
  ['ENOTDIR open', 'readFile', 'file/a/b'],
  ['EISDIR read', 'readFile', 'empty'],
  ['ELOOP open', 'readFile', 'loop'],
  ['ENAMETOOLONG open', 'readFile', 'x'.repeat(300)],
  ['EISDIR open', 'writeFile', 'empty', ''],
  ['EISDIR open', 'writeFile', 'missing/', ''],
  ['EEXIST open', 'open', 'broken', 'wx'],
  ['ENOTDIR open', 'open', 'file', O_DIRECTORY],
  ['ELOOP open', 'open', 'link', O_NOFOLLOW],
  ['ENOENT stat', 'stat', 'broken'],
  ['ENOTDIR access', 'access', 'file/a'],
  ['ENOTDIR scandir', 'readdir', 'file'],
  ['EINVAL readlink', 'readlink', 'file'],
  ['EINVAL readlink', 'readlink', 'link/'],
  ['EEXIST mkdir', 'mkdir', 'file/'],
  ['EEXIST mkdir', 'mkdir', 'file', { recursive: true }],
  ['ENOTDIR mkdir', 'mkdir', 'file/a/b', { recursive: true }],
  ['ENOTEMPTY rmdir', 'rmdir', 'full'],
  ['ENOTDIR rmdir', 'rmdir', 'link'],
  ['EISDIR unlink', 'unlink', 'empty'],
  ['ENOTDIR unlink', 'unlink', 'link/'],
  ['ENOENT lstat', 'rm', 'missing'],
  ['ERR_FS_EISDIR rm', 'rm', 'empty'],
  ['EISDIR rename', 'rename', 'file', 'empty'],
  ['ENOTDIR rename', 'rename', 'empty', 'file'],
  ['ENOTEMPTY rename', 'rename', 'empty', 'full'],
  ['EPERM link', 'link', 'empty', 'new'],
  ['EEXIST symlink', 'symlink', 'anywhere', 'file'],
  ['EEXIST copyfile', 'copyFile', 'file', 'full/a', COPYFILE_EXCL],
  ['ENOENT chmod', 'chmod', 'missing', 0o600],
  ['ENOENT utime', 'utimes', 'missing', 1, 1],
];

const FORMS = {
  sync: async (name, args) => fs[`${name}Sync`](...args),
  callback: (name, args) =>
    new Promise((resolve, reject) =>
      fs[name](...args, (error) => (error ? reject(error) : resolve())),
    ),
  promise: (name, args) => fs.promises[name](...args),
};

for (const [form, call] of Object.entries(FORMS)) {
  test(`the ${form} form fails as the system call does`, async () => {
    make('file', 'empty/', 'full/a');
    fs.symlinkSync('empty', 'link');
    fs.symlinkSync('missing', 'broken');
    fs.symlinkSync('loop', 'loop');
    for (const [expected, name, ...args] of FAILURES) {
      const [code, syscall] = expected.split(' ');
      await assert.rejects(call(name, args), { code, syscall }, `${name}(${args}): ${expected}`);
    }
  });
}

test('an error repeats the paths as they were given', () => {
  assert.throws(() => fs.renameSync('./a', 'b'), {
    name: 'Error',
    message: "ENOENT: no such file or directory, rename './a' -> 'b'",
    errno: -2,
    path: './a',
    dest: 'b',
  });
});

test('a descriptor does only what it was opened for, and nothing once closed', () => {
  const [writer, reader] = [fs.openSync('a', 'w'), fs.openSync('a', 'r')];
  assert.throws(() => fs.readSync(writer, Buffer.alloc(1)), { code: 'EBADF' });
  assert.throws(() => fs.writeSync(reader, 'x'), { code: 'EBADF' });
  assert.throws(() => fs.ftruncateSync(reader), { code: 'EINVAL' });
  fs.closeSync(writer);
  fs.closeSync(reader);
  assert.throws(() => fs.closeSync(reader), { message: 'EBADF: bad file descriptor, close' });
});

test('bad arguments throw at once, or reject', async () => {
  const wrongType = { code: 'ERR_INVALID_ARG_TYPE' };
  const wrongValue = { code: 'ERR_INVALID_ARG_VALUE' };
  const outOfRange = { code: 'ERR_OUT_OF_RANGE' };
  assert.throws(() => fs.stat({}, assert.fail), wrongType);
  assert.throws(() => fs.stat('a'), wrongType);
  assert.throws(() => fs.writeFile('a', 5, assert.fail), wrongType);
  assert.throws(() => fs.statSync('a\0b'), wrongValue);
  assert.throws(() => fs.openSync('a', 'rw'), wrongValue);
  assert.throws(() => fs.openSync('a', 'w', '9'), wrongValue);
  assert.throws(() => fs.readFileSync('a', 'klingon'), wrongValue);
  assert.throws(() => fs.closeSync(-1), outOfRange);
  assert.throws(() => fs.fchown(1, -2, 0), outOfRange);
  assert.throws(() => fs.readSync(0, Buffer.alloc(2), 1, 2), outOfRange);
  assert.throws(() => fs.readFileSync(new URL('https://example.com/')), {
    code: 'ERR_INVALID_URL_SCHEME',
  });
  await assert.rejects(fs.promises.stat(1), wrongType);
  assert.deepStrictEqual(fs.readdirSync('.'), []);
});

test('only making a Stats by hand is deprecated', async () => {
  const codes = [];
  const hear = (warning) => codes.push(warning.code);
  process.on('warning', hear);
  assert.ok(fs.statSync('.') instanceof fs.Stats);
  await new Promise(setImmediate);
  assert.deepStrictEqual(codes, []);
  assert.strictEqual(new fs.Stats(7).dev, 7);
  await new Promise(setImmediate);
  process.off('warning', hear);
  assert.deepStrictEqual(codes, ['DEP0180']);
});
