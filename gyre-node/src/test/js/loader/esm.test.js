'use strict';

const assert = require('assert');
const { pathToFileURL } = require('url');
const { test } = require('../harness');
const { plant } = require('./tree');

const AS_JSON = { with: { type: 'json' } };

test('modules of both kinds run in import order, and an await holds only its importers', async () => {
  const { load } = plant({
    'log.cjs': 'module.exports = [];',
    'main.mjs':
      "import log from './log.cjs'; import './slow.mjs'; import './b.cjs'; import './c.mjs';" +
      "export default [...log, 'main'];",
    'slow.mjs': "import log from './log.cjs'; log.push('slow'); await 0; log.push('resumed');",
    'b.cjs': "require('./log.cjs').push('b');",
    'c.mjs': "import log from './log.cjs'; log.push('c');",
  });
  assert.deepStrictEqual((await load('./main.mjs')).default, ['slow', 'b', 'c', 'resumed', 'main']);
});

test('bindings are live, through a cycle too', async () => {
  const { load } = plant({
    'a.mjs': "export { read } from './b.mjs'; export let n = 1; export const bump = () => n++;",
    'b.mjs': "import { n } from './a.mjs'; export const read = () => n;",
  });
  const a = await load('./a.mjs');
  a.bump();
  assert.deepStrictEqual([a.n, a.read()], [2, 2]);
});

test('import() ends within the promise queue, after as many rounds as in Node', async () => {
  const { load } = plant({ 'a.mjs': '' });
  for (const expected of [11, 8]) {
    let rounds = 0;
    let done = false;
    const count = () => done || (rounds++, queueMicrotask(count));
    queueMicrotask(count);
    await load('./a.mjs');
    done = true;
    assert.strictEqual(rounds, expected);
  }
});

test('import.meta says where a module is', async () => {
  const { root, load } = plant({ 'é #1/a.mjs': 'export default import.meta;' });
  const { href } = pathToFileURL(`${root}/é #1/a.mjs`);
  const meta = (await load('./é %231/a.mjs?v=1')).default;
  assert.deepStrictEqual(
    [meta.url, meta.filename, meta.dirname, meta.main],
    [`${href}?v=1`, `${root}/é #1/a.mjs`, `${root}/é #1`, false],
  );
  assert.strictEqual(meta.resolve('../gone.js'), pathToFileURL(`${root}/gone.js`).href);
  assert.strictEqual(meta.resolve('fs'), 'node:fs');
  assert.notStrictEqual((await load(href)).default, meta);
});

test('JSON needs its attribute, and is shared with require()', async () => {
  const { require, load } = plant({ 'a.json': { n: 1 }, 'a.mjs': '' });
  assert.strictEqual((await load('./a.json', AS_JSON)).default, require('./a.json'));
  await assert.rejects(load('./a.json'), { code: 'ERR_IMPORT_ATTRIBUTE_MISSING' });
  await assert.rejects(load('./a.mjs', AS_JSON), {
    code: 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE',
  });
});

test('a data: URL is a module', async () => {
  const code = Buffer.from("export { sep } from 'path'").toString('base64');
  assert.strictEqual((await import(`data:text/javascript;base64,${code}`)).sep, '/');
  assert.strictEqual((await import('data:text/javascript,export%20default 7%4')).default, 3);
  assert.deepStrictEqual((await import('data:application/json,[1,2]', AS_JSON)).default, [1, 2]);
  await assert.rejects(import("data:text/javascript,import './a.js'"), {
    code: 'ERR_UNSUPPORTED_RESOLVE_REQUEST',
  });
});

test('CommonJS offers the names that its source shows, and those it passes on', async () => {
  const { load } = plant({
    'a.cjs': "module.exports = require('./b.cjs');",
    'b.cjs': "exports.shown = 1; exports['hid' + 'den'] = 2;",
    'good.mjs': "import all, { shown } from './a.cjs'; export default [shown, all.hidden];",
    'bad.mjs': "import { hidden } from './a.cjs';",
  });
  assert.deepStrictEqual((await load('./good.mjs')).default, [1, 2]);
  await assert.rejects(load('./bad.mjs'), { name: 'SyntaxError', message: /'hidden' not found/ });
});

test('a large CommonJS file offers the same names as a small one', async () => {
  const padding = `/* ${'} '.repeat(6000)} */`;
  const { load } = plant({
    'a.cjs': `function idle() { ${padding} } exports.first = 1;
      (function () { ${padding} exports.inner = function () { ${padding} }; })();
      Object.defineProperty(exports, 'got', { enumerable: true, get: function () { return idle; } });
      class Empty extends Object { field = function () { ${padding} }; }
      return;`,
  });
  const names = Object.keys(await load('./a.cjs'));
  assert.deepStrictEqual(names, ['default', 'first', 'got', 'inner', 'module.exports']);
});

test('a built-in offers its members by name, however they are asked for', async () => {
  const { load } = plant({
    'a.mjs':
      "export { EOL } from 'node:os'; export * from 'path'; export * as q from 'querystring';",
  });
  const { EOL, join, q } = await load('./a.mjs');
  assert.deepStrictEqual([EOL, join('a', 'b'), q.escape(' ')], ['\n', 'a/b', '%20']);
});

test('syncBuiltinESMExports passes on a patch', async () => {
  const os = await import('os');
  os.default.tmpdir = () => 'patched';
  assert.notStrictEqual(os.tmpdir(), 'patched');
  require('module').syncBuiltinESMExports();
  assert.strictEqual(os.tmpdir(), 'patched');
});

test('require() runs an ES module at once', async () => {
  const { require, load } = plant({
    'named.mjs': 'export const n = 1;',
    'default.js': 'export default 2;',
    'whole.mjs': "const f = 3; export { f as 'module.exports' };",
  });
  assert.strictEqual(require('./named.mjs'), await load('./named.mjs'));
  assert.deepStrictEqual({ ...require('./default') }, { __esModule: true, default: 2 });
  assert.strictEqual(require('./whole.mjs'), 3);
});

test('require() refuses an await and a cycle', async () => {
  const { require, load } = plant({
    'a.mjs': "export * from './waits.mjs';",
    'waits.mjs': 'export const n = await 1;',
    'ring.mjs': "import './ring.cjs';",
    'ring.cjs': "require('./ring.mjs');",
  });
  assert.throws(() => require('./a.mjs'), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
  assert.strictEqual((await load('./a.mjs')).n, 1);
  await assert.rejects(load('./ring.mjs'), { code: 'ERR_REQUIRE_CYCLE_MODULE' });
});

test('an ES module cannot import the CommonJS module that is requiring it', () => {
  const { require } = plant({
    'a.cjs': "exports.early = 1; require('./b.mjs');",
    'b.mjs': "import './a.cjs';",
  });
  assert.throws(() => require('./a.cjs'), {
    code: 'ERR_REQUIRE_CYCLE_MODULE',
    message: /^Cannot import CommonJS Module .\/a.cjs in a cycle. \(from \/.*b.mjs\)$/,
  });
});

test('a module that threw gives the same error again', async () => {
  const { require, load } = plant({ 'a.mjs': "throw new Error('once');" });
  const first = await load('./a.mjs').catch((error) => error);
  assert.strictEqual(first.message, 'once');
  await assert.rejects(load('./a.mjs'), (error) => error === first);
  assert.throws(() => require('./a.mjs'), /once/);
});

test('what cannot be imported is refused with a code, each time', async () => {
  const { load } = plant({ 'dir/index.js': '', 'a.txt': '', 'via.mjs': "import './gone.mjs';" });
  const codes = {
    './via.mjs': 'ERR_MODULE_NOT_FOUND',
    './dir/index': 'ERR_MODULE_NOT_FOUND',
    absent: 'ERR_MODULE_NOT_FOUND',
    './dir': 'ERR_UNSUPPORTED_DIR_IMPORT',
    './a.txt': 'ERR_UNKNOWN_FILE_EXTENSION',
    './dir%2Findex.js': 'ERR_INVALID_MODULE_SPECIFIER',
    'other:x': 'ERR_UNSUPPORTED_ESM_URL_SCHEME',
    'node:internal/errors': 'ERR_UNKNOWN_BUILTIN_MODULE',
  };
  for (const [name, code] of Object.entries(codes)) {
    await assert.rejects(load(name), { code });
    await assert.rejects(load(name), { code });
  }
});

test('an import that only require() would find says what to write', async () => {
  const { load } = plant({
    'a.mjs': "import 'p/a b';",
    'b.mjs': "import 'p/part';",
    'node_modules/p/a b.js': '',
    'node_modules/p/part/index.js': '',
  });
  await assert.rejects(load('./a.mjs'), /\nDid you mean to import "p\/a%20b\.js"\?$/);
  await assert.rejects(load('./b.mjs'), /\nDid you mean to import "p\/part\/index\.js"\?$/);
  await assert.rejects(load('./lib/none'), (error) => !error.message.includes('Did you'));
});

test('a name that CommonJS does not show comes with the way round', async () => {
  const { load } = plant({ 'a.mjs': "import { b as c } from './b.cjs';", 'b.cjs': '' });
  await assert.rejects(load('./a.mjs'), /import pkg from '.\/b.cjs';\nconst { b: c } = pkg;\n$/);
});

test("a built-in's namespace has only what the module has", async () => {
  const names = Object.keys(await import('node:fs')).filter((name) => name !== 'default');
  assert.deepStrictEqual(names, Object.keys(require('fs')).sort());
});
