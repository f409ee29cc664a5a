'use strict';

const assert = require('assert');
const readline = require('readline');
const { PassThrough, Readable } = require('stream');
const { test } = require('../harness');

test('lines end in any way, also between chunks', async () => {
  const euro = Buffer.from('€');
  const input = Readable.from(['a\r', '\nb\n\nc\r', euro.subarray(0, 1), euro.subarray(1)]);
  const lines = await Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity }));
  assert.deepStrictEqual(lines, ['a', 'b', '', 'c', '€']);
});

test('unread lines pause the input', async () => {
  const input = new PassThrough();
  const lines = readline.createInterface({ input })[Symbol.asyncIterator]();
  input.write('x\n'.repeat(2000));
  await new Promise(setImmediate);
  assert.strictEqual(input.isPaused(), true);
  input.end('last');
  assert.strictEqual((await Array.fromAsync(lines)).length, 2001);
});

test('an error of the input ends the iteration', async () => {
  const input = new PassThrough();
  const lines = Array.fromAsync(readline.createInterface({ input }));
  input.destroy(new Error('lost'));
  await assert.rejects(lines, { message: 'lost' });
});

test('a question takes the next line, unless it is withdrawn', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const reader = readline.promises.createInterface({ input, output });
  const controller = new AbortController();
  const withdrawn = reader.question('Age? ', { signal: controller.signal });
  controller.abort();
  await assert.rejects(withdrawn, { name: 'AbortError' });
  const answer = reader.question('Name? ');
  input.write('Gyre\n');
  assert.strictEqual(await answer, 'Gyre');
  assert.strictEqual(`${output.read()}`, 'Age? \r\nName? ');
  reader.close();
  await assert.rejects(reader.question('More? '), { code: 'ERR_USE_AFTER_CLOSE' });
});

test('the cursor helpers write escape sequences', async () => {
  const output = new PassThrough();
  readline.cursorTo(output, 1, 2);
  readline.clearLine(output, -1);
  await new readline.promises.Readline(output).moveCursor(-3, 4).clearScreenDown().commit();
  assert.strictEqual(`${output.read()}`, '\x1b[3;2H\x1b[1K\x1b[3D\x1b[4B\x1b[0J');
});
