'use strict';

const assert = require('node:assert');
const { inspect } = require('node:util');
const { test } = require('../harness');

test('the globals have their names and shapes', () => {
  for (const name of ['Headers', 'Request', 'Response', 'FormData', 'WebSocket', 'CloseEvent']) {
    assert.strictEqual(globalThis[name].name, name);
  }
  const { value, ...flags } = Object.getOwnPropertyDescriptor(globalThis, 'fetch');
  assert.deepStrictEqual(flags, { writable: true, enumerable: true, configurable: true });
  assert.deepStrictEqual([value.name, value.length], ['fetch', 1]);
  const http = require('node:http');
  assert.deepStrictEqual(
    [http.WebSocket, http.CloseEvent, http.MessageEvent],
    [WebSocket, CloseEvent, MessageEvent],
  );
});

test('headers are shown, and cannot be cloned', () => {
  const headers = new Headers({ B: '1', a: '2' });
  assert.strictEqual(inspect(headers), "Headers { B: '1', a: '2' }");
  assert.throws(() => structuredClone(headers), { name: 'DataCloneError' });
});

test('a form survives its encoding', async () => {
  const form = new FormData();
  form.append('word', 'été');
  form.append('file', new File(['a\r\nb'], 'notes.txt', { type: 'text/plain' }));
  const back = await new Request('http://a.test/', { method: 'POST', body: form }).formData();
  assert.strictEqual(back.get('word'), 'été');
  assert.strictEqual(back.get('file').name, 'notes.txt');
  assert.strictEqual(await back.get('file').text(), 'a\r\nb');
});

test('a body is read once, and a clone has its own', async () => {
  const response = Response.json({ a: 1 });
  const copy = response.clone();
  assert.deepStrictEqual(await response.json(), { a: 1 });
  assert.strictEqual(response.bodyUsed, true);
  await assert.rejects(response.text(), /Body is unusable/);
  assert.strictEqual(await copy.text(), '{"a":1}');
});

test('data: and blob: URLs need no network', async () => {
  assert.strictEqual(await (await fetch('data:text/plain;base64,aGk=')).text(), 'hi');
  const url = URL.createObjectURL(new Blob(['abcdef'], { type: 'a/b' }));
  const part = await fetch(url, { headers: { range: 'bytes=1-2' } });
  assert.deepStrictEqual([part.status, await part.text()], [206, 'bc']);
  URL.revokeObjectURL(url);
  await assert.rejects(fetch(url), { name: 'TypeError', message: 'fetch failed' });
});

test('a bad URL rejects', async () => {
  await assert.rejects(fetch('nowhere'), (error) => error.cause.code === 'ERR_INVALID_URL');
});
