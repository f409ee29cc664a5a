'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('../harness');

test('the blob of a file can be sliced, joined and streamed', async () => {
  const text = `${'a'.repeat(70_000)}bcd`;
  fs.writeFileSync('blob.txt', text);
  const blob = await fs.openAsBlob('blob.txt', { type: 'text/plain' });
  assert.deepStrictEqual([blob.size, blob.type], [text.length, 'text/plain']);
  const joined = new Blob(['<', blob, '>']);
  assert.strictEqual(await joined.slice(-4).slice(1).text(), 'cd>');
  assert.strictEqual(await new Response(joined.stream()).text(), `<${text}>`);
  assert.throws(() => structuredClone(blob), { code: 'ERR_INVALID_STATE' });
  fs.rmSync('blob.txt');
});

test('the blob of a file cannot be read once the file has changed', async () => {
  fs.writeFileSync('blob.txt', 'old');
  const blob = await fs.openAsBlob('blob.txt');
  fs.writeFileSync('blob.txt', 'newer');
  await assert.rejects(blob.text(), { name: 'NotReadableError' });
  fs.rmSync('blob.txt');
});
