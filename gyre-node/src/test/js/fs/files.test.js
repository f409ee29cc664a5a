'use strict';
const assert = require('assert');
const fs = require('fs');
const { pathToFileURL } = require('url');
const { promisify } = require('util');
const { make, test, text } = require('./scratch');

const modeOf = (path) => fs.statSync(path).mode & 0o7777;

test('whole files are written, appended to and read in each form', async () => {
  fs.writeFileSync('a', 'é');
  await promisify(fs.appendFile)('a', new Uint16Array([0x6968]));
  await fs.promises.appendFile('a', '21', 'hex');
  assert.strictEqual(text('a'), 'éhi!');
  assert.strictEqual(await promisify(fs.readFile)(pathToFileURL('a'), 'hex'), 'c3a9686921');
  assert.deepStrictEqual(await fs.promises.readFile(Buffer.from('a')), Buffer.from('éhi!'));
  await fs.promises.writeFile('a', ['one', Buffer.from('two')]);
  assert.strictEqual(text('a'), 'onetwo');
});

test('a file of several transfers arrives whole', async () => {
  const bytes = Buffer.alloc(2_500_001, 'abcdefg');
  fs.writeFileSync('a', bytes);
  fs.copyFileSync('a', 'b');
  assert.ok(fs.readFileSync('b').equals(bytes));
  assert.ok((await fs.promises.readFile('b')).equals(bytes));
});

test('a position leaves the descriptor where it was', () => {
  const fd = fs.openSync('a', 'w+');
  fs.writevSync(fd, [Buffer.from('ab'), Buffer.from('cd')]);
  fs.writeSync(fd, 'X', 1);
  fs.writeSync(fd, Buffer.from('-e-'), { offset: 1, length: 1 });
  const parts = [Buffer.alloc(2), Buffer.alloc(9)];
  assert.strictEqual(fs.readvSync(fd, parts, 1), 4);
  assert.strictEqual(`${parts[0]}${parts[1].subarray(0, 2)}`, 'Xcde');
  fs.ftruncateSync(fd, 2);
  fs.writeSync(fd, 'f');
  fs.closeSync(fd);
  assert.strictEqual(text('a'), 'aX\0\0\0f');
});

test('a+ reads from the start and always writes at the end', async () => {
  fs.writeFileSync('a', 'abc');
  const fd = fs.openSync('a', 'a+');
  const { bytesRead, buffer } = await promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, null);
  assert.deepStrictEqual([bytesRead, `${buffer}`], [2, 'ab']);
  fs.writeSync(fd, 'd');
  assert.strictEqual(fs.readSync(fd, buffer), 0);
  fs.writeSync(fd, 'e', 0);
  fs.ftruncateSync(fd, 6);
  fs.closeSync(fd);
  assert.strictEqual(text('a'), 'abcde\0');
});

test('a descriptor follows its file, not the name', () => {
  const fd = fs.openSync('a', 'w', 0o644);
  fs.renameSync('a', 'b');
  fs.writeFileSync('a', 'another', { mode: 0o644 });
  fs.fchmodSync(fd, 0o600);
  assert.deepStrictEqual([modeOf('a'), modeOf('b')], [0o644, 0o600]);
  fs.unlinkSync('b');
  fs.writeSync(fd, 'xy');
  const { size, nlink } = fs.fstatSync(fd);
  assert.deepStrictEqual([size, nlink], [2, 0]);
  fs.closeSync(fd);
});

test('positions beyond 4 GiB work, and such a file is not read whole', async () => {
  const far = 5 * 2 ** 30;
  const fd = fs.openSync('sparse', 'w+');
  fs.writeSync(fd, 'end', far);
  assert.strictEqual(fs.readSync(fd, Buffer.alloc(9), 0, 9, BigInt(far)), 3);
  fs.closeSync(fd);
  assert.strictEqual(`${await fs.createReadStream('sparse', { start: far }).toArray()}`, 'end');
  assert.throws(() => fs.readFileSync('sparse'), { code: 'ERR_FS_FILE_TOO_LARGE' });
  await assert.rejects(promisify(fs.readFile)('sparse'), { code: 'ERR_FS_FILE_TOO_LARGE' });
});

test('the umask shapes new files, and chmod ignores it', () => {
  const before = process.umask(0);
  fs.writeFileSync('open', '');
  process.umask(0o077);
  fs.mkdirSync('closed');
  assert.strictEqual(process.umask(before), 0o077);
  assert.deepStrictEqual([modeOf('open'), modeOf('closed')], [0o666, 0o700]);
  fs.chmodSync('closed', '1777');
  assert.strictEqual(modeOf('closed'), 0o1777);
});

test('stats have times, types and links, also as BigInts', () => {
  make('a');
  fs.linkSync('a', 'hard');
  fs.symlinkSync('a', 'soft');
  fs.utimesSync('soft', 1.5, new Date(2_000_250));
  const stats = fs.statSync('hard');
  assert.ok(stats instanceof fs.Stats && stats.isFile() && fs.lstatSync('soft').isSymbolicLink());
  assert.deepStrictEqual([stats.nlink, stats.atimeMs, stats.mtime], [2, 1500, new Date(2_000_250)]);
  const big = fs.statSync('a', { bigint: true });
  assert.deepStrictEqual(
    [big.size, big.mtimeMs, big.mtimeNs],
    [1n, 2_000_250n, 2_000_250_000_000n],
  );
  assert.strictEqual(fs.statSync('missing', { throwIfNoEntry: false }), undefined);
  assert.ok(fs.statfsSync('.').blocks > 0);
});

test('a time before 1970 is kept to the second', () => {
  fs.writeFileSync('old', '');
  fs.utimesSync('old', new Date(-86_400_500), new Date(-86_400_500));
  assert.strictEqual(Math.floor(fs.statSync('old').mtimeMs / 1000), -86_401);
});

test('copyFile writes into the target, and does not empty a file copied onto itself', () => {
  make('a', 'longer');
  fs.linkSync('longer', 'twin');
  fs.chmodSync('a', 0o640);
  fs.copyFileSync('a', 'longer');
  fs.copyFileSync('longer', 'twin');
  assert.deepStrictEqual([text('twin'), modeOf('twin')], ['a', 0o640]);
});

test('an aborted read gives an AbortError with the reason', async () => {
  make('a');
  const controller = new AbortController();
  const reading = fs.promises.readFile('a', { signal: controller.signal });
  controller.abort('enough');
  await assert.rejects(reading, { name: 'AbortError', cause: 'enough' });
});

test('a FileHandle closes only after the calls on it have ended', async () => {
  const handle = await fs.promises.open('a', 'w');
  const writing = handle.writeFile(['one', 'two']);
  await handle.close();
  await writing;
  assert.deepStrictEqual([text('a'), handle.fd], ['onetwo', -1]);
  await assert.rejects(handle.stat(), { code: 'EBADF', syscall: 'fstat' });
});

test('a handle reads all that fits when the length is null', async () => {
  fs.writeFileSync('a', 'abcd');
  const handle = await fs.promises.open('a');
  const options = { offset: 1, length: null, position: 0 };
  const first = await handle.read(Buffer.alloc(4), options);
  const second = await handle.read({ buffer: Buffer.alloc(3), ...options });
  await handle.close();
  assert.deepStrictEqual([first.bytesRead, second.bytesRead], [3, 2]);
});
