'use strict';

const assert = require('assert');
const { test } = require('../harness');
const { plant, says } = require('./tree');

const FILES = ['a', 'b', 'lib/a', 'lib/deep/a', 'with space'];

function withExports(exports) {
  const files = FILES.map((name) => [`node_modules/@s/p/${name}.js`, says(name)]);
  return plant({ 'node_modules/@s/p/package.json': { exports }, ...Object.fromEntries(files) });
}

async function outcome(work) {
  try {
    return await work();
  } catch (error) {
    return error.code;
  }
}

const SHUT = 'ERR_PACKAGE_PATH_NOT_EXPORTED';
const TARGET = 'ERR_INVALID_PACKAGE_TARGET';

// The exports, the subpath, what require() gives, and what import gives if that differs.
const CASES = [
  ['./a.js', '', 'a'],
  ['./a.js', '/b.js', SHUT],
  ['./with%20space.js', '', 'with space'],
  [{ import: './a.js', require: './b.js' }, '', 'b', 'a'],
  [{ default: './a.js', node: './b.js' }, '', 'a'],
  [{ browser: './a.js', node: { deno: './a.js' }, default: './b.js' }, '', 'b'],
  [{ 'module-sync': './a.js', default: './b.js' }, '', 'a'],
  [{ node: null, default: './b.js' }, '', SHUT],
  [{ './x': './a.js' }, '', SHUT],
  [{ './*': './lib/*.js' }, '/deep/a', 'lib/deep/a'],
  [{ './*': './b.js', './x/*': './lib/*.js' }, '/x/a', 'lib/a'],
  [{ './*': './b.js', './*.js': './*.js' }, '/a.js', 'a'],
  [{ './*': './*.js', './lib/*': null }, '/lib/a', SHUT],
  [{ './*': './lib/*.js' }, '/x/../../a', 'ERR_INVALID_MODULE_SPECIFIER'],
  [['bare', { browser: './a.js' }, './b.js'], '', 'b'],
  [['bare'], '', TARGET],
  ['../p/a.js', '', TARGET],
  ['./lib/%2e%2e/a.js', '', TARGET],
  [{ '.': 1 }, '', TARGET],
  [{ '.': './a.js', node: './b.js' }, '', 'ERR_INVALID_PACKAGE_CONFIG'],
  [{ 0: './a.js' }, '', 'ERR_INVALID_PACKAGE_CONFIG'],
  ['./gone.js', '', 'MODULE_NOT_FOUND', 'ERR_MODULE_NOT_FOUND'],
];

for (const [exports, subpath, required, imported = required] of CASES) {
  test(`exports ${JSON.stringify(exports)} at "${subpath}"`, async () => {
    const { require, load } = withExports(exports);
    const name = `@s/p${subpath}`;
    assert.strictEqual(await outcome(() => require(name)), required);
    assert.strictEqual(await outcome(async () => (await load(name)).default), imported);
  });
}

test('a package reaches its imports, and itself by name', async () => {
  const { require, load } = plant({
    'package.json': {
      name: 'self',
      exports: { './a': './a.js' },
      imports: { '#own/*': './*.js', '#dep': { node: 'dep' } },
    },
    'a.js': says('a'),
    'node_modules/dep/index.js': says('dep'),
  });
  for (const [name, word] of Object.entries({ 'self/a': 'a', '#own/a': 'a', '#dep': 'dep' })) {
    assert.strictEqual(require(name), word);
    assert.strictEqual((await load(name)).default, word);
  }
  assert.throws(() => require('#other'), { code: 'ERR_PACKAGE_IMPORT_NOT_DEFINED' });
  await assert.rejects(load('#other'), { code: 'ERR_PACKAGE_IMPORT_NOT_DEFINED' });
});

test('type decides what .js means, as far as the next package', async () => {
  const kind = 'globalThis.kinds.push(typeof require);';
  const { load } = plant({
    'package.json': { type: 'module' },
    'a.js': kind,
    'a.cjs': kind,
    'node_modules/loose.js': kind,
    'old/package.json': { type: 'commonjs' },
    'old/a.mjs': kind,
    'old/modern.js': 'export {};',
  });
  globalThis.kinds = [];
  for (const name of ['a.js', 'a.cjs', 'node_modules/loose.js', 'old/a.mjs'])
    await load(`./${name}`);
  assert.deepStrictEqual(globalThis.kinds, ['undefined', 'function', 'function', 'undefined']);
  await assert.rejects(load('./old/modern.js'), SyntaxError);
});
