'use strict';

const assert = require('assert');
const fs = require('fs');
const { test } = require('../harness');
const { plant } = require('./tree');

const name = (text) => [text.length, ...Buffer.from(text)];
const section = (id, ...bytes) => [id, bytes.length, ...bytes];

/** Imports a function `f` from a module, and exports it as `g`. */
const passingOn = (specifier) =>
  Buffer.from([
    ...[0, ...Buffer.from('asm'), 1, 0, 0, 0],
    ...section(1, 1, 0x60, 0, 1, 0x7f),
    ...section(2, 1, ...name(specifier), ...name('f'), 0, 0),
    ...section(7, 1, ...name('g'), 0, 0),
  ]);

test('WebAssembly imports and exports as any module does', async () => {
  const { root, load } = plant({ 'f.mjs': 'export const f = () => 7;' });
  fs.writeFileSync(`${root}/a.wasm`, passingOn('./f.mjs'));
  assert.strictEqual((await load('./a.wasm')).g(), 7);
});

test('import source compiles it, and does not look for its imports', async () => {
  const { root, load } = plant({
    'a.mjs':
      "import source a from './a.wasm'; export const both = [a, await import.source('./a.wasm')];",
    'b.mjs': "import source a from './a.mjs';",
  });
  fs.writeFileSync(`${root}/a.wasm`, passingOn('./gone.mjs'));
  const { both } = await load('./a.mjs');
  assert.ok(both[0] instanceof WebAssembly.Module && both[0] === both[1]);
  await assert.rejects(load('./b.mjs'), SyntaxError);
});

test('a source can be exported again', async () => {
  const { root, load } = plant({ 'a.mjs': "import source a from './a.wasm'; export { a };" });
  fs.writeFileSync(`${root}/a.wasm`, passingOn('./gone.mjs'));
  assert.ok((await load('./a.mjs')).a instanceof WebAssembly.Module);
});
