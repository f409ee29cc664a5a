'use strict';
const assert = require('assert');
const { once } = require('events');
const fs = require('fs');
const { pipeline } = require('stream/promises');
const { make, test, text } = require('./scratch');

async function eventsOf(stream) {
  const events = [];
  for (const name of ['open', 'ready', 'data', 'end', 'finish', 'error']) {
    stream.on(name, () => events.push(name));
  }
  await new Promise((resolve) => stream.on('close', resolve));
  return events.join(' ');
}

test('streams emit their events in order', async () => {
  assert.strictEqual(await eventsOf(fs.createWriteStream('a').end('x')), 'open ready finish');
  assert.strictEqual(await eventsOf(fs.createReadStream('a')), 'open ready data end');
  assert.strictEqual(await eventsOf(fs.createReadStream('missing')), 'error');
});

test('a range includes its end, and is written where asked', async () => {
  fs.writeFileSync('a', '0123456789');
  fs.writeFileSync('b', '--------');
  const reader = fs.createReadStream('a', { start: 2, end: 6, highWaterMark: 2 });
  const writer = fs.createWriteStream('b', { start: 1, flags: 'r+' });
  await pipeline(reader, writer);
  assert.deepStrictEqual([text('b'), reader.bytesRead, writer.bytesWritten], ['-23456--', 5, 5]);
});

test('a reader that nobody drains stops reading', async () => {
  fs.writeFileSync('a', Buffer.alloc(1000));
  const reader = fs.createReadStream('a', { highWaterMark: 10 });
  await once(reader, 'readable');
  for (let turn = 0; turn < 10; turn++) await fs.promises.stat('a');
  assert.strictEqual(reader.bytesRead, 10);
  await once(reader.destroy(), 'close');
});

test('a writer keeps on when its fs takes a byte at a time', async () => {
  const write = (fd, bytes, offset, length, position, done) =>
    fs.write(fd, bytes, offset, 1, position, done);
  const writer = fs.createWriteStream('a', { fs: { open: fs.open, close: fs.close, write } });
  await once(writer.end('abc'), 'close');
  assert.strictEqual(text('a'), 'abc');
});

test('a stream that is destroyed closes its file only after the read in flight', async () => {
  make('a');
  const calls = [];
  const read = (...args) => {
    const done = args.pop();
    fs.read(...args, (...result) => done(...result, calls.push('read')));
    reader.destroy();
  };
  const close = (fd, done) => fs.close(fd, done, calls.push('close'));
  const reader = fs.createReadStream('a', { fs: { open: fs.open, read, close } });
  await once(reader.resume(), 'close');
  assert.deepStrictEqual(calls, ['read', 'close']);
});

test('a FileHandle gives streams, lines and a web stream', async () => {
  const written = await fs.promises.open('a', 'w');
  await once(written.createWriteStream().end('one\r\ntwo\n'), 'close');
  assert.strictEqual(written.fd, -1);
  const lines = (await fs.promises.open('a')).readLines();
  assert.deepStrictEqual(await Array.fromAsync(lines), ['one', 'two']);
  const web = (await fs.promises.open('a')).readableWebStream({ autoClose: true });
  assert.strictEqual(`${Buffer.concat(await Array.fromAsync(web))}`, 'one\r\ntwo\n');
});
